package executor

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

type implementReply struct {
	Summary   string   `json:"summary"`
	Decisions []string `json:"decisions"`
	Questions []string `json:"questions"`
	Blocked   string   `json:"blocked"`
}

// work makes one attempt at a unit, or marks it as failed when none is left.
func (r *run) work(ctx context.Context, d *desk, u *work.Unit) error {
	h := r.history(u)
	if h.Failures >= r.opts.Attempts {
		r.reportf(u.ID, StepFailed, "failed after %d attempts", h.Failures)
		return r.record(u, journal.Event{Type: journal.Failed})
	}
	if err := r.pin(ctx); err != nil {
		return err
	}
	base := r.currentTip()
	if err := r.takeRed(ctx, d, u, base); err != nil {
		return err
	}
	if err := r.record(u, journal.Event{Type: journal.Started, Attempt: h.Attempts + 1}); err != nil {
		return err
	}
	tree, result, findings, err := r.attempt(ctx, d, u, base)
	if err != nil {
		return err
	}
	if len(findings) > 0 {
		r.reportf(u.ID, StepRefused, "%s", strings.Join(findings, "\n"))
		return r.record(u, journal.Event{Type: journal.Rejected, Findings: findings})
	}
	return r.land(ctx, u, base, tree, result)
}

func (r *run) takeRed(ctx context.Context, d *desk, u *work.Unit, base string) error {
	var commands []string
	for _, c := range u.Opens {
		commands = append(commands, c.Checks...)
	}
	if len(commands) == 0 || r.history(u).Red != nil {
		return nil
	}
	r.reportf(u.ID, StepRed, "running its checks before the work")
	checks, err := d.gate.Run(ctx, base, base, commands...)
	if err != nil {
		return err
	}
	red := map[string]bool{}
	for _, c := range checks {
		if red[c.Command] = c.IsRed(); c.Outcome == gate.Pass {
			r.reportf(u.ID, StepWarning, "`%s` passes already, so it proves nothing and only has to stay green", c.Command)
		}
	}
	return r.record(u, journal.Event{Type: journal.Red, Red: red})
}

func (r *run) attempt(ctx context.Context, d *desk, u *work.Unit, base string) (tree string, result *journal.Result, findings []string, err error) {
	h := r.history(u)
	r.reportf(u.ID, StepImplement, "%s (attempt %d)", u.Title, h.Attempts)
	if err := d.workspace.Checkout(ctx, base, base); err != nil {
		return "", nil, nil, err
	}
	keeps := slices.Concat(r.config.Keep, u.Keeps)
	reply, call, err := agent.Ask[implementReply](ctx, r.agentFor(agent.Implement), agent.Request{
		Role: agent.Implement, Task: u.ID, Attempt: h.Attempts, Dir: d.workspace.Dir, Env: d.workspace.Environ(),
		Brief:   brief.Implement(brief.Task{Feature: r.feature, Unit: u, Keeps: keeps, Companions: r.companions(), Findings: h.Findings}),
		Timeout: r.opts.AttemptTimeout, Owner: r.owner, Started: r.started,
		Say: func(line string) { r.reportf(u.ID, StepOutput, "%s", line) },
	}, "reply-implement", true)
	if err != nil || call.Failure != "" {
		return "", nil, []string{"the agent did not finish: " + call.Detail}, err
	}
	if tree, err = d.workspace.Snapshot(ctx); err != nil {
		return "", nil, nil, err
	}
	changes, err := r.repo.Changes(ctx, base, tree)
	if err != nil || len(changes) == 0 {
		return "", nil, []string{"the agent changed nothing"}, err
	}
	if findings = gate.Guard(changes, gate.Bounds{Pinned: r.pinned, Protect: r.feature.Protected(), Unlock: u.Unlock}); len(findings) > 0 {
		return "", nil, findings, nil
	}
	r.reportf(u.ID, StepGreen, "running its checks")
	checks, err := d.gate.Run(ctx, base, tree, slices.Concat(u.Checks(), keeps)...)
	for _, c := range checks {
		if c.Outcome != gate.Pass {
			findings = append(findings, c.Explain())
		}
	}
	return tree, &journal.Result{Evidence: string(NoEvidence), Summary: reply.Summary, Decisions: reply.Decisions}, findings, err
}

// companions are the paths of the feature's files that a brief does not quote in full.
func (s *session) companions() []string {
	var paths []string
	for _, doc := range s.feature.Docs {
		if path, err := s.repo.Relative(doc.Path); err == nil && doc.Part == spec.CompanionPart {
			paths = append(paths, path)
		}
	}
	return paths
}
