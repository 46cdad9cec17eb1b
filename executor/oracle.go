package executor

import (
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/glob"
	"example.com/specvise/internal/shell"
)

// consultOracle lays the oracle's tests over the base, having them written first if need be.
func (a *attempt) consultOracle(ctx context.Context) error {
	if h := a.history(a.unit); h.Oracle != nil {
		return a.layOracle(ctx, h.Oracle)
	}
	missing := a.checksWithoutTests(ctx)
	if !a.opts.Oracle || len(missing) == 0 {
		return nil
	}
	a.reportf(a.unit.ID, StepOracle, "writing its tests from the spec")
	room := a.desk.agents
	if err := room.checkout(ctx, a.base, a.base); err != nil {
		return err
	}
	text := brief.Oracle(a.feature, a.unit, missing, a.history(a.unit).Findings)
	_, failure, err := ask[implementReply](ctx, a.run, call{role: agent.Oracle, task: a.unit.ID, attempt: a.number, room: room, brief: text})
	if err != nil {
		return err
	}
	if failure != "" {
		a.refuse("oracle", false, "the oracle did not finish: "+failure)
		return nil
	}
	written, err := a.snapshot(ctx)
	if err != nil || a.refusal != nil {
		return err
	}
	return a.freeze(ctx, written, missing)
}

// checksWithoutTests are the due checks that ran no test, or that name a test file which is not there.
func (a *attempt) checksWithoutTests(ctx context.Context) []string {
	red := a.history(a.unit).Red
	return slices.DeleteFunc(a.unit.Checks(), func(command string) bool {
		if !a.opts.Oracle || red[command] != string(gate.Fail) {
			return red[command] != string(gate.Empty)
		}
		var words []string
		for _, call := range shell.Calls(command) {
			words = append(words, call.Paths()...)
		}
		named := slices.DeleteFunc(words, func(word string) bool {
			return !strings.ContainsAny(word, "./") || !gate.IsTestSide(word, []string{command})
		})
		present, _ := a.repo.Files(ctx, a.base, named...)
		return len(named) == 0 || len(present) > 0
	})
}

// freeze keeps only the test side of what the oracle wrote, and only if it is red.
func (a *attempt) freeze(ctx context.Context, written string, commands []string) error {
	changes, err := a.repo.Changes(ctx, a.base, written)
	if err != nil {
		return err
	}
	tests := map[string]git.Entry{}
	for _, c := range changes {
		if c.New.Exists() && gate.IsTestSide(c.Path, commands) && !a.pinned(c.Path) && !glob.Any(a.protect, c.Path) {
			tests[c.Path] = c.New
		}
	}
	if len(tests) == 0 {
		a.refuse("oracle", false, "the oracle wrote no test file")
		return nil
	}
	tree, err := a.repo.Edit(ctx, a.base, tests)
	if err != nil {
		return err
	}
	outcomes, err := a.outcomes(ctx, tree, commands)
	if err != nil {
		return err
	}
	for _, command := range commands {
		if outcomes[command] != string(gate.Fail) {
			a.refuse("oracle", false, "with the oracle's tests, `"+command+"` must fail before the work, but its outcome is: "+outcomes[command])
			return nil
		}
	}
	commit, err := a.repo.Commit(ctx, tree, "The oracle's tests for "+oneLine(a.unit.ID)+"\n", false, a.base)
	if err == nil {
		_, err = a.repo.Run(ctx, "update-ref", a.workRef(a.unit)+"-oracle", commit)
	}
	if err != nil {
		return err
	}
	red := maps.Clone(a.history(a.unit).Red)
	maps.Copy(red, outcomes)
	a.from = tree
	return a.record(a.unit, journal.Event{Type: journal.Frozen, Commit: commit, Files: slices.Sorted(maps.Keys(tests)), Red: red})
}

func (a *attempt) layOracle(ctx context.Context, oracle *journal.Event) error {
	tests, err := a.repo.Files(ctx, oracle.Commit, oracle.Files...)
	if err == nil {
		a.from, err = a.repo.Edit(ctx, a.base, tests)
	}
	return err
}
