package agent

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/specvise/internal/fault"
)

// Backoff is how long to wait each time that an agent's service is overloaded.
var Backoff = []time.Duration{5 * time.Second, 20 * time.Second, time.Minute, 3 * time.Minute, 10 * time.Minute}

// Patient is an agent that is called again while its service is away. Its result is that of the last call.
type Patient struct {
	Agent
	Pauses       []time.Duration // after an overload
	WaitForQuota bool
	Waiting      func(why string) // or nil
}

// Run implements Agent.
func (p Patient) Run(ctx context.Context, req Request) (Result, error) {
	const cutShort = "\n## An earlier process was cut short\n\nWhatever it changed is in the working tree.\n"
	for hasFalseStart := false; ; {
		result, err := p.Agent.Run(ctx, req)
		var pause time.Duration
		switch {
		case err != nil, result.Failure == "", result.Failure == BadLogin:
		case result.Failure == UsageLimit && p.WaitForQuota:
			if pause = time.Until(result.ResetsAt) + time.Second; result.ResetsAt.IsZero() || pause <= 0 {
				pause = 15 * time.Minute
			}
		case result.Failure == Overloaded && len(p.Pauses) > 0:
			pause, p.Pauses = p.Pauses[0], p.Pauses[1:]
		case result.Failure != UsageLimit && result.Failure != Overloaded && result.Idle && !hasFalseStart:
			pause, hasFalseStart = time.Second, true
		}
		if pause == 0 {
			return result, err
		}
		if p.Waiting != nil {
			p.Waiting(fmt.Sprintf("%s; trying again in %s", result.Failure, pause.Round(time.Second)))
		}
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(pause):
		}
		if Writes(req.Role) && !strings.HasSuffix(req.Brief, cutShort) {
			req.Brief += cutShort
		}
	}
}

// Outage returns an error if a [Patient] agent of some name failed for a reason that is not its work's.
func (r Result) Outage(name string) error {
	switch {
	case r.Failure == BadLogin:
		return fault.New(name+" is not logged in: "+r.Detail, "log in with "+name+", then run the command again")
	case r.Failure == UsageLimit:
		return fault.New(name+" has reached its usage limit: "+r.Detail, "run the command again later, or pass --wait-quota").WithKind(fault.Waiting)
	case r.Failure == Overloaded:
		return fault.New(name+" is still overloaded or out of reach: "+r.Detail, "run the command again later").WithKind(fault.Waiting)
	case r.Failure != "" && r.Idle:
		return fault.New(name+" failed twice before it did any work: "+r.Detail,
			"check its model, its settings and its service, then run the command again").WithKind(fault.Waiting)
	}
	return nil
}
