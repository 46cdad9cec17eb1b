package executor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/fault"
)

// Options steer a run. What is left at its zero value comes from the config.
type Options struct {
	Agent          string // the name of an agent that specvise knows
	AgentCommand   string // a shell command to run as the agent
	Attempts       int
	AttemptTimeout time.Duration
	// Trust is asked when the lock was approved on another machine, and is given every command that it allows.
	Trust func(commands []string) (bool, error)
	// Progress is told what happens, one event at a time.
	Progress func(Event)
}

// Step is a stage in the life of a task.
type Step string

// The steps, in order, and the events that are none.
const (
	StepPrepare   Step = "prepare"
	StepRed       Step = "red"
	StepImplement Step = "implement"
	StepGreen     Step = "green"
	StepLanded    Step = "landed"
	StepRefused   Step = "refused" // an attempt failed
	StepFailed    Step = "failed"
	StepWarning   Step = "warning"
	StepOutput    Step = "output" // a line from the agent
)

// Event is one thing that happened in a run. Its text may come from an agent or a check.
type Event struct {
	Task string
	Step Step
	Text string
}

// run is one call of Run.
type run struct {
	*tenure
	opts   Options
	pinned func(path string) bool
	sign   bool

	reporting sync.Mutex
	landing   sync.Mutex
}

// Run builds a feature's open tasks, or resumes doing so, and returns where they then stand.
// Tasks that fail or wait for a person are in the status; an error means that the run itself had to stop.
func Run(ctx context.Context, path string, opts Options) (*Status, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	if err := s.approved(ctx); err != nil {
		return nil, err
	}
	if err := s.committed(ctx); err != nil {
		return nil, err
	}
	if err := s.trusted(opts.Trust); err != nil {
		return nil, err
	}
	if opts.AgentCommand+opts.Agent == "" {
		return nil, fault.New("no agent is named", "pass --agent-cmd CMD")
	}
	opts.Attempts = cmp.Or(opts.Attempts, s.config.Run.Attempts)
	opts.AttemptTimeout = cmp.Or(opts.AttemptTimeout, s.config.Run.AttemptTimeout)

	t, err := s.take(ctx)
	if err != nil {
		return nil, err
	}
	err = (&run{tenure: t, opts: opts}).all(ctx)
	t.release()
	status, statusErr := s.status(context.WithoutCancel(ctx))
	return status, firstError(err, statusErr)
}

func (r *run) all(ctx context.Context) error {
	paths, err := r.pinnedPaths()
	if err != nil {
		return err
	}
	r.pinned, r.sign = r.isPinned(paths), r.repo.Setting(ctx, "--bool", "commit.gpgSign") == "true"
	if err := r.ensureBranch(ctx); err != nil {
		return err
	}
	desk := r.newDesk(1)
	for {
		next := slices.IndexFunc(r.taskStatuses(false), func(t TaskStatus) bool { return t.Ready })
		if next < 0 {
			return nil
		}
		if err := r.work(ctx, desk, r.plan.Units[next]); err != nil {
			return err
		}
	}
}

func (r *run) agentFor(agent.Role) agent.Agent {
	chosen, _ := agent.Choice{Name: r.opts.Agent, Command: r.opts.AgentCommand}.New()
	return chosen
}

func (r *run) reportf(task string, step Step, format string, args ...any) {
	if r.opts.Progress != nil {
		r.reporting.Lock()
		defer r.reporting.Unlock()
		r.opts.Progress(Event{Task: task, Step: step, Text: fmt.Sprintf(format, args...)})
	}
}
