package check

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// claims are what the working tree says is built of a feature: its record, and its ticked boxes.
type claims struct {
	source   *source.Bundle
	approval string
	lines    []*claim
	rulings  []result.Criterion

	runs, onBase map[string]gate.Check
}

type claim struct {
	Criterion
	proofs
	isFinished bool
	isNew      bool // since the base

	supersededBy string
}

func readClaims(ctx context.Context, repo *git.Repo, path, base string) (*claims, error) {
	s, err := source.FromDisk(path)
	if err != nil {
		return nil, err
	}
	c := &claims{source: s, approval: "missing"}
	for _, req := range s.Feature.Demands() {
		for _, criterion := range req.Provable() {
			c.line(criterion.ID)
		}
	}
	if s.Lock == nil {
		return c, nil
	}
	if c.approval = "current"; s.Lock.Difference(ctx, s.Feature, s.Config) != "" {
		c.approval = "stale"
	}
	now, err := record.Parse(approval.RecordPath(s.Feature.Layout), s.Record)
	if err != nil || len(s.Feature.Tasks) == 0 {
		return c, err
	}
	plan, err := runstate.PlanOf(s)
	if err != nil {
		return nil, err
	}
	var before record.Record
	if file, _ := repo.Relative(approval.RecordPath(s.Feature.Layout)); base != "" {
		if data, err := repo.Read(ctx, base+":"+file); err == nil {
			before, _ = record.Parse(file, data) // without it, all is proved again
		}
	}
	c.rulings = rulingsIn(now, plan)
	for _, u := range plan.Units {
		landed := now.Task(u.ID).Landed
		if landed != nil || !slices.ContainsFunc(u.Tasks, func(t *spec.Task) bool { return !t.Done }) {
			c.add(u, landed, base != "" && before.Task(u.ID).Landed == nil)
		}
	}
	for _, ruling := range now.Rulings {
		if s, _ := c.source.Feature.Statement(ruling.ID); s != nil && ruling.Break == result.Caught && len(ruling.Witnesses) > 0 {
			l := c.line(ruling.ID)
			for _, suite := range c.source.Lock.Config.Keep {
				l.isFinished, l.witnesses = true, append(l.witnesses, result.Witness{Name: ruling.Witnesses[len(ruling.Witnesses)-1], Command: suite})
			}
		}
	}
	return c, nil
}

// supersede lets go of the criteria of an archived OpenSpec change whose requirement a later, finished change has modified or removed.
func (c *claims) supersede(later *claims) {
	isArchived := func(f *claims) bool { return filepath.Base(filepath.Dir(f.source.Feature.Path)) == "archive" }
	if !isArchived(c) || isArchived(later) && later.source.Feature.Name() <= c.source.Feature.Name() {
		return
	}
	capability := func(req *spec.Requirement) string { return filepath.Base(filepath.Dir(req.Place.Doc.Path)) }
	for _, l := range c.lines {
		_, old := c.source.Feature.Statement(l.ID)
		if old == nil {
			continue
		}
		_, now := later.source.Feature.Statement(old.ID)
		if now != nil && now.Change != "added" && capability(now) == capability(old) && later.line(now.Provable()[0].ID).isFinished {
			l.proofs, l.supersededBy = proofs{}, later.source.Feature.Name()
		}
	}
}

// rulingsIn gathers what the reviewers of tasks and the last review said of each criterion.
func rulingsIn(r record.Record, plan *work.Plan) (rulings []result.Criterion) {
	for _, t := range r.Tasks {
		if t.Landed != nil && t.Landed.Result != nil {
			rulings = append(rulings, t.Landed.Result.Criteria...)
		}
	}
	for _, c := range plan.SpecCriteria() {
		if ruling := r.Rulings[c.Key()]; ruling.Verdict != "" {
			ruling.ID = c.ID
			rulings = append(rulings, ruling)
		}
	}
	return rulings
}

// counts is false of a test that only failed for want of a name, unless the record has it as proof of the criterion.
func (c *claims) counts(w result.Witness, id string) bool {
	return w.Evidence != result.NoEvidence && result.Find(c.rulings, id).Break != result.Survived || slices.ContainsFunc(c.rulings, func(ruling result.Criterion) bool {
		return ruling.ID == id && (slices.Contains(ruling.Witnesses, w.Name) || ruling.Break == "" && ruling.Cites(w.File))
	})
}

// line finds or adds the line of a criterion, a constraint or a task.
func (c *claims) line(id string) *claim {
	if i := slices.IndexFunc(c.lines, func(l *claim) bool { return l.ID == id }); i >= 0 {
		return c.lines[i]
	}
	l := &claim{Criterion: Criterion{ID: id, File: c.source.Feature.Path, Line: 1}}
	if s, _ := c.source.Feature.Statement(id); s != nil {
		l.Said, l.File, l.Line = s.Text, s.Place.Doc.Path, s.Place.Line()
	} else if t := c.source.Feature.Task(strings.TrimPrefix(id, "task ")); t != nil {
		l.Said, l.File, l.Line = t.Title, t.Place.Doc.Path, t.Place.Line()
	}
	c.lines = append(c.lines, l)
	return l
}

// add takes in a finished unit. The record's checks count beside the spec's, so that editing a check hides nothing.
func (c *claims) add(u *work.Unit, landed *record.Landed, isNew bool) {
	take := func(id string, p proofs) {
		if s, _ := c.source.Feature.Statement(id); s == nil && len(p.checks)+len(p.witnesses) == 0 {
			return
		}
		l := c.line(id)
		l.checks, l.witnesses = distinct.Append(l.checks, p.checks...), append(l.witnesses, p.witnesses...)
		l.isFinished, l.isNew, l.proofs = true, l.isNew || isNew, l.approved(c.source.Lock)
	}
	var used []string
	for _, criterion := range u.Judged() {
		take(criterion.ID, proofs{checks: criterion.Checks})
		used = append(used, criterion.Checks...)
	}
	for _, criterion := range u.Due {
		if rest := slices.DeleteFunc(slices.Clone(criterion.Checks), func(command string) bool { return slices.Contains(used, command) }); len(rest) > 0 {
			take(criterion.ID, proofs{checks: rest})
		}
	}
	if landed != nil && landed.Result != nil {
		for _, criterion := range landed.Result.Criteria {
			take(criterion.ID, proofs{checks: criterion.Checks})
		}
		for _, w := range landed.Result.Witnesses {
			for _, id := range w.Covers {
				if c.counts(w, id) {
					take(id, proofs{witnesses: []result.Witness{w}})
				} else {
					take(id, proofs{})
				}
			}
		}
	}
	isNew = false // a constraint held before, too
	for _, constraint := range c.source.Feature.Constraints {
		for _, command := range slices.Concat(constraint.Checks, constraint.Keeps) {
			take(constraint.ID, proofs{checks: []string{command.Text}})
		}
	}
}

// commands are those of every finished criterion, or only of those that are new since the base.
func (c *claims) commands(onlyNew bool) (commands []string) {
	for _, l := range c.lines {
		if l.isNew || !onlyNew {
			commands = append(commands, l.commands()...)
		}
	}
	return commands
}

// setup is how the lock has a workspace made.
func (c *claims) setup() approval.Settings {
	pinned := c.source.Lock.Config
	return approval.Settings{Setup: pinned.Setup, Build: pinned.Build, Services: pinned.Services, Copy: pinned.Copy, Writable: pinned.Writable}
}

func (c *claims) result() Feature {
	f := Feature{Path: c.source.Feature.Path, Approval: c.approval, Criteria: []Criterion{}}
	for _, l := range c.lines {
		l.Result, l.Reason = l.judge(c.runs)
		switch {
		case l.supersededBy != "":
			l.Reason = "the later change " + l.supersededBy + " takes its place"
		case !l.isFinished:
			l.Reason = "no finished task answers for it"
		case l.Result == Holds && l.isNew && !l.areRed(c.onBase):
			l.Result, l.Reason = Unproved, "it passes on the base too"
		}
		f.Criteria = append(f.Criteria, l.Criterion)
	}
	return f
}
