package run

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/yamlfile"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/workspace"
)

type holdout struct {
	dir   string
	files []string // beside its list of cases
	cases []struct {
		Covers []string `yaml:"covers"`
		Check  string   `yaml:"check"`
	}
}

const holdoutFile = "holdout.yaml"

func readHoldout(f *runstate.Feature, dir string) (*holdout, error) {
	if dir == "" {
		return nil, nil
	}
	h, path := &holdout{}, filepath.Join(dir, holdoutFile)
	if err := yamlfile.Read(path, "holdout", &h.cases); err != nil {
		return nil, err
	}
	if _, err := f.Repo.Relative(dir); err == nil {
		return nil, fault.At(dir, 0, "the holdout is inside the repository, where agents can find it", "move it outside")
	}
	if len(h.cases) == 0 {
		return nil, fault.At(path, 0, "the holdout has no case", "add one, or leave out --holdout")
	}
	for _, c := range h.cases {
		for _, id := range c.Covers {
			if _, req := f.Source.Feature.Statement(id); req == nil {
				return nil, fault.At(path, 0, "a case covers "+id+", which the spec does not define", "correct the id")
			}
		}
	}
	h.dir, _ = filepath.Abs(dir)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fault.File(dir, err)
	}
	for _, e := range entries {
		if e.Name() != holdoutFile {
			h.files = append(h.files, e.Name())
		}
	}
	return h, nil
}

// runHoldout runs when no agent is at work, in a checkout that is deleted at once, and logs nothing.
func runHoldout(ctx context.Context, r *run) error {
	if r.holdout == nil {
		return nil
	}
	r.reporter.tellCaller(Event{Step: progress.Green, Text: "running the holdout"})
	w, tip := holdoutWorkspace{r.workspace("final"), r.holdout}, r.feature.Branch.Tip()
	defer w.Close()
	var cases []record.Case
	for _, c := range r.holdout.cases {
		if slices.ContainsFunc(c.Covers, func(id string) bool { return !isBuilt(r.feature, id) }) {
			continue
		}
		check, err := r.gate(w).RunOne(ctx, tip, tip, c.Check)
		if err != nil {
			return err
		}
		failure := holdoutFailure(check)
		cases = append(cases, record.Case{Covers: c.Covers, Passed: failure == ""})
		if failure != "" {
			r.reporter.tellCaller(Event{Step: progress.Failed, Text: "false pass: a holdout case for " + strings.Join(c.Covers, ", ") + " does not pass: " + failure})
		}
	}
	// A failure goes into the record, so that no clone advises a merge.
	b, final := r.feature.Branch, r.feature.Branch.Final()
	failed := slices.ContainsFunc(cases, func(c record.Case) bool { return !c.Passed })
	if (failed || final.Holdout != nil) && !reflect.DeepEqual(final.Holdout, cases) {
		final.Holdout = cases
		if err := b.SaveFinal(ctx, final, "Record how the holdout went"); err != nil {
			return err
		}
	}
	return r.feature.Journal.Append(journal.HoldoutRun(b.Tip(), cases))
}

// holdoutFailure says why a case is not a pass, or is empty.
func holdoutFailure(check gate.Check) string {
	if check.Outcome != gate.Pass {
		return check.Explain()
	}
	if why := check.Tests.Unfinished(); why != "" {
		return "`" + check.Command + "` exited 0, but " + why
	}
	return ""
}

// holdoutWorkspace lays the holdout's files over each checkout.
type holdoutWorkspace struct {
	*workspace.Workspace
	holdout *holdout
}

func (w holdoutWorkspace) Checkout(ctx context.Context, commit, tree string) error {
	if err := w.Workspace.Checkout(ctx, commit, tree); err != nil {
		return err
	}
	return workspace.Copy(w.holdout.dir, w.Dir(), w.holdout.files)
}

// isBuilt reports whether a requirement or criterion is due with some unit, and all such units are done.
func isBuilt(f *runstate.Feature, id string) bool {
	statement, _ := f.Source.Feature.Statement(id)
	built := false
	for _, u := range f.Plan.Units {
		if slices.ContainsFunc(u.Due, func(c work.Criterion) bool { return !c.Own && (c.ID == statement.ID || c.Requirement == statement.ID) }) {
			if !f.Branch.IsDone(u) {
				return false
			}
			built = true
		}
	}
	return built
}
