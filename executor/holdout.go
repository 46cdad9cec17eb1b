package executor

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/work"
	"example.com/specvise/internal/workspace"
	"example.com/specvise/internal/yamlfile"
)

// Holdout is how the checks that no agent saw went. Failed over Checked is the false-pass rate.
type Holdout struct {
	// Checked counts the cases whose requirements are all done, and Failed those among them that fail.
	Checked int `json:"checked"`
	Failed  int `json:"failed"`
	// FalsePasses are the ids that the failed cases cover.
	FalsePasses []string `json:"false_passes"`
}

type holdout struct {
	dir   string
	cases []struct {
		Covers []string `yaml:"covers"`
		Check  string   `yaml:"check"`
	}
}

const holdoutFile = "holdout.yaml"

func (r *run) readHoldout() (*holdout, error) {
	if r.opts.Holdout == "" {
		return nil, nil
	}
	h, path := &holdout{}, filepath.Join(r.opts.Holdout, holdoutFile)
	if err := yamlfile.Read(path, "holdout", &h.cases); err != nil {
		return nil, err
	}
	if _, err := r.repo.Relative(r.opts.Holdout); err == nil {
		return nil, fault.At(r.opts.Holdout, 0, "the holdout is inside the repository, where agents can find it", "move it outside")
	}
	for _, c := range h.cases {
		for _, id := range c.Covers {
			if _, req := r.feature.Statement(id); req == nil {
				return nil, fault.At(path, 0, "a case covers "+id+", which the spec does not define", "correct the id")
			}
		}
	}
	h.dir, _ = filepath.Abs(r.opts.Holdout)
	return h, nil
}

// runHoldout runs when no agent is at work, in a checkout that is deleted at once, and logs nothing.
func (r *run) runHoldout(ctx context.Context) error {
	if r.holdout == nil {
		return nil
	}
	r.confide(Event{Step: StepGreen, Text: "running the holdout"})
	room, tip := r.newRoom("final"), r.currentTip()
	defer func() { _ = workspace.Remove(room.Home()) }()
	g := r.newGate(room)
	g.Checkout = func(ctx context.Context, commit, tree string) error {
		if err := room.checkout(ctx, commit, tree); err != nil {
			return err
		}
		return r.holdout.layOver(room.Dir)
	}
	var cases []journal.Case
	for _, c := range r.holdout.cases {
		if slices.ContainsFunc(c.Covers, func(id string) bool { return !r.isBuilt(id) }) {
			continue
		}
		checks, err := g.Run(ctx, tip, tip, c.Check)
		if err != nil {
			return err
		}
		if cases = append(cases, journal.Case{Covers: c.Covers, Passed: checks[0].Outcome == gate.Pass}); checks[0].Outcome != gate.Pass {
			r.confide(Event{Step: StepFailed, Text: "false pass: a holdout case for " + strings.Join(c.Covers, ", ") + " does not pass: " + checks[0].Explain()})
		}
	}
	return r.journal.Append(journal.Event{Type: journal.Held, Commit: tip, Cases: cases})
}

func (h *holdout) layOver(dir string) error {
	entries, err := os.ReadDir(h.dir)
	for _, e := range entries {
		if e.Name() != holdoutFile && err == nil {
			err = copyTree(filepath.Join(h.dir, e.Name()), filepath.Join(dir, e.Name()))
		}
	}
	if err != nil {
		return fault.File(h.dir, err)
	}
	return nil
}

// isBuilt reports whether a requirement or criterion is due with some unit, and all such units are done.
func (s *session) isBuilt(id string) bool {
	statement, _ := s.feature.Statement(id)
	built := false
	for _, u := range s.plan.Units {
		if slices.ContainsFunc(u.Due, func(c work.Criterion) bool { return !c.Own && (c.ID == statement.ID || c.Requirement == statement.ID) }) {
			if built = slices.Contains(s.doneUnits(), u); !built {
				break
			}
		}
	}
	return built
}

// holdoutResult is that of the last holdout run, unless the branch has moved since.
func (s *session) holdoutResult() Holdout {
	result := Holdout{FalsePasses: []string{}}
	if e, tip := s.journal.Totals().Holdout, s.currentTip(); e != nil && (e.Commit == tip || tip == "" && len(s.doneUnits()) > 0) {
		for _, c := range e.Cases {
			if result.Checked++; !c.Passed {
				result.Failed++
				result.FalsePasses = append(result.FalsePasses, c.Covers...)
			}
		}
	}
	return result
}
