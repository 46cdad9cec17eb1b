package check

import (
	"context"
	"slices"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc/testrun"
)

// proofs are what a finished criterion can be tested by again.
type proofs struct {
	checks    []string
	witnesses []result.Witness
}

// approved leaves out what the lock does not list. A record, or a spec that was edited, may name any command.
func (p proofs) approved(lock *approval.Lock) proofs {
	isUnlisted := func(command string) bool { return !slices.Contains(lock.Commands, command) }
	return proofs{
		slices.DeleteFunc(slices.Clone(p.checks), isUnlisted),
		slices.DeleteFunc(slices.Clone(p.witnesses), func(w result.Witness) bool { return isUnlisted(w.Command) }),
	}
}

func (p proofs) commands() []string {
	commands := slices.Clone(p.checks)
	for _, w := range p.witnesses {
		commands = distinct.Append(commands, w.Command)
	}
	return commands
}

// judge takes only a failure that it saw for broken, and only a pass that it saw for holding.
func (p proofs) judge(runs map[string]gate.Check) (_ Result, why string) {
	holds, why := false, "it has no check and no witness"
	for _, command := range p.checks {
		switch run, wasRun := runs[command]; {
		case !wasRun:
		case run.Outcome != gate.Pass:
			return Broken, run.Explain()
		case run.Tests.Unfinished() != "":
			why = "`" + command + "` exits 0, but " + run.Tests.Unfinished()
		default:
			holds = true
		}
	}
	for _, w := range p.witnesses {
		switch run, wasRun := runs[w.Command]; {
		case !wasRun:
		case fails(run, w.Name):
			return Broken, w.Name + " fails: " + run.Explain()
		case run.Shows(w.Name) && (run.Outcome == gate.Fail || run.Tests.Unfinished() == ""): // another test may fail
			holds = true
		case run.Outcome != gate.Pass && run.Tests.IsCutOff() && (run.Outcome != gate.Empty || run.Status != 0):
			return Broken, w.Name + " cannot run: " + run.Explain()
		default:
			why = "`" + w.Command + "` was not seen to pass " + w.Name
		}
	}
	if holds {
		return Holds, ""
	}
	return Unproved, why
}

func fails(run gate.Check, witness string) bool {
	return witness == run.Command && run.Outcome != gate.Pass ||
		slices.ContainsFunc(run.Failing, func(name string) bool {
			return name == witness || !run.Tests.NamesPasses() && testrun.IsCalled(name, witness)
		})
}

// areRed reports whether any of them fails on old code.
func (p proofs) areRed(runs map[string]gate.Check) bool {
	return slices.ContainsFunc(p.checks, func(command string) bool { return runs[command].Outcome.IsRed() }) ||
		slices.ContainsFunc(p.witnesses, func(w result.Witness) bool {
			run := runs[w.Command]
			return fails(run, w.Name) || !run.Shows(w.Name) && run.Outcome.IsRed() && run.Tests.IsCutOff()
		})
}

// StillHolds runs the checks and witnesses of a unit that has landed on a tree, and says why one is broken, if any is.
func StillHolds(ctx context.Context, f *runstate.Feature, g gate.Gate, u *work.Unit, tree string) (broken string, _ error) {
	p := proofs{checks: u.Checks()}
	if known := f.History(u).Result; known != nil {
		p.witnesses = known.Witnesses
	}
	runs, err := g.Run(ctx, f.Branch.Tip(), tree, p.approved(f.Source.Lock).commands()...)
	if outcome, why := p.judge(runs); err == nil && outcome == Broken {
		return why, nil
	}
	return "", err
}
