// Package report says what a run has built and proved, and where it stands.
package report

import (
	"cmp"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Report compares what a feature's spec said with what was built.
type Report struct {
	Feature string       `json:"feature"`
	Intent  string       `json:"intent"`
	Branch  string       `json:"branch"`
	Tasks   []TaskReport `json:"tasks"`
	// Coverage has every criterion, in the order of the spec.
	Coverage []Coverage `json:"coverage"`
	// Confined says that every task which changed a file was.
	Confined bool `json:"confined"`
	// IsUnplanned says that its one task stands for a branch that was built in some other way.
	IsUnplanned bool `json:"unplanned,omitempty"`
	// Missing is as in [Status].
	Missing []string `json:"missing,omitempty"`
	// Remarks are the final quality review's.
	Remarks []string `json:"remarks,omitempty"`
	Holdout Holdout  `json:"holdout"`
	Audit   Audit    `json:"audit"`
}

// TaskReport is one task's acceptance diff.
type TaskReport struct {
	ID       string          `json:"id"`
	Title    string          `json:"title"`
	Status   state.State     `json:"status"`
	Evidence result.Evidence `json:"evidence"`
	Reason   string          `json:"reason"`
	Manual   bool            `json:"manual"`
	Needs    []string        `json:"needs"`
	Attempts int             `json:"attempts"`
	// Confined says that its agents and checks all ran in the sandbox.
	Confined bool   `json:"confined"`
	Summary  string `json:"summary"` // its agent's
	// Commit is where its work is: on the branch, or under a ref if it has not landed.
	Commit   string            `json:"commit"`
	Criteria []CriterionReport `json:"criteria"`
	Files    []string          `json:"files"`
	// Extra are changes that nothing asked for, and Decisions the choices that its agent made.
	Extra     []string `json:"extra"`
	Decisions []string `json:"decisions"`
	Warnings  []string `json:"warnings"`
	// Changes are the tests that it lost or had to change, and Answers what a person has said to it.
	Changes []result.Change `json:"changes,omitempty"`
	Answers []string        `json:"answers,omitempty"`
	// Witnesses are set for an unplanned branch: all its tests that fail without it.
	Witnesses []string `json:"witnesses,omitempty"`
	// Guesses are the behaviour that its agents had to guess at, and that the spec does not settle yet.
	Guesses []guess.Guess `json:"guesses,omitempty"`
}

// CriterionReport is what was said, what was built, and the gap.
type CriterionReport struct {
	ID    string   `json:"id"`
	Said  string   `json:"said"`
	Built string   `json:"built"`
	Where []string `json:"where"`
	// Verdict is the spec reviewer's "met", "partial" or "missing", or else "unreviewed".
	Verdict string   `json:"verdict"`
	Checks  []string `json:"checks"`
	// Witnesses are the tests that pass with the work and fail without it.
	Witnesses []string        `json:"witnesses"`
	Evidence  result.Evidence `json:"evidence"`
	Gap       string          `json:"gap"`
	// Break says what its tests made of an edit that makes it false.
	Break result.Break `json:"break,omitempty"`
	// FalsePass says that it passed the gate, and that a holdout case for it fails.
	FalsePass bool `json:"false_pass"`
}

// Holdout is how the checks that no agent saw went. Failed over Checked is the false-pass rate.
type Holdout struct {
	// Checked counts the cases whose requirements are all done, and Failed those among them that fail.
	Checked int `json:"checked"`
	Failed  int `json:"failed"`
	// FalsePasses are the ids that the failed cases cover.
	FalsePasses []string `json:"false_passes"`
}

// Reports works out what is told of a run, from its records.
type Reports struct{ *runstate.Feature }

// Of returns the reports on a feature.
func Of(f *runstate.Feature) Reports { return Reports{f} }

// Whole reports on every task. Q is the spec's score.
func (r Reports) Whole(tasks []state.Task, q float64) *Report {
	report := &Report{Feature: r.Plan.Feature.Title, Branch: r.Branch.Name(), Missing: r.missingIDs(), Holdout: r.holdout(), Audit: r.audit(q)}
	for i, u := range r.Plan.Units {
		report.Tasks = append(report.Tasks, r.Task(u, tasks[i]))
	}
	built := slices.DeleteFunc(slices.Clone(report.Tasks), func(t TaskReport) bool { return t.Status != state.Done || len(t.Files) == 0 })
	report.Confined = len(built) > 0 && !slices.ContainsFunc(built, func(t TaskReport) bool { return !t.Confined })
	report.Remarks = r.Branch.Final().Remarks
	report.Coverage = r.coverage(report.Tasks)
	if intent := r.Plan.Feature.Intent; !intent.IsZero() {
		report.Intent = strings.TrimSpace(intent.Visible())
	}
	return report
}

// holdout is that of the last holdout run, unless the branch has moved since.
func (r Reports) holdout() Holdout {
	h, totals := Holdout{FalsePasses: []string{}}, r.Journal.Totals()
	if tip := r.Branch.Tip(); totals.HoldoutCommit != tip && (tip != "" || len(r.Branch.Done()) == 0) || len(totals.Holdout) == 0 {
		totals.Holdout = r.Branch.Final().Holdout
	}
	for _, c := range totals.Holdout {
		h.Checked++
		if !c.Passed {
			h.Failed++
			h.FalsePasses = append(h.FalsePasses, c.Covers...)
		}
	}
	return h
}

// Task reports on one unit.
func (r Reports) Task(u *work.Unit, status state.Task) TaskReport {
	h, known := r.History(u), result.Result{}
	if h.Result != nil && status.Status != state.Todo && status.Status != state.Blocked {
		known = *h.Result
	} else if stale := r.Branch.Stale(u); stale != nil {
		known = *stale
	}
	t := taskReport(u, status, known)
	t.Attempts, t.Warnings = h.Attempts, append(t.Warnings, r.Journal.Refusals(u.ID)...)
	t.Guesses, t.Answers = guess.Unsettled(r.Plan.Feature, known.Guesses), distinct.Append(slices.Clone(known.Answers), h.Guidance...)
	if commits := r.Branch.Commits(u); len(commits) > 0 && status.Status == state.Done {
		t.Commit = commits[0]
	} else if len(known.Files) > 0 && status.Status != state.Done {
		t.Commit = r.Dir.WorkRef(u.ID)
	}
	if status.Awaits == "accept" {
		t.Evidence = cmp.Or(known.Evidence, result.NoEvidence)
	}
	falsePasses := r.holdout().FalsePasses
	for _, c := range u.Judged() {
		line := criterionReport(c, known, status.Status == state.Done || status.Awaits == "accept")
		if slices.ContainsFunc(falsePasses, func(id string) bool {
			named, _ := r.Plan.Feature.Statement(id)
			return named != nil && (named.ID == c.ID || named.ID == c.Requirement)
		}) {
			line.FalsePass, line.Gap = true, "false pass: a holdout case for it fails"
		}
		t.Criteria = append(t.Criteria, line)
	}
	return t
}

func taskReport(u *work.Unit, status state.Task, known result.Result) TaskReport {
	return TaskReport{
		ID: u.ID, Title: u.Title, Status: status.Status, Evidence: status.Evidence, Reason: status.Reason, Manual: u.Kind == spec.ManualTask,
		Summary: known.Summary, Confined: known.IsConfined, Needs: work.UnitIDs(u.Needs), Files: list(known.Files), Extra: list(known.Extra),
		Decisions: list(known.Decisions), Warnings: list(known.Warnings), Changes: known.Changes,
	}
}

func criterionReport(c work.Criterion, of result.Result, passed bool) CriterionReport {
	known := result.Find(of.Criteria, c.ID)
	line := CriterionReport{
		ID: c.ID, Said: c.Text, Built: known.Built, Where: list(known.Where), Verdict: cmp.Or(known.Verdict, "unreviewed"),
		Checks: list(c.Checks), Witnesses: list(known.Witnesses), Evidence: result.NoEvidence, Gap: known.Gap, Break: known.Break,
	}
	if line.Built == "" && len(of.Files) > 0 && passed {
		line.Built = "changes to " + strings.Join(of.Files[:min(len(of.Files), 8)], ", ")
	}
	if passed {
		line.Evidence = cmp.Or(known.Evidence, result.NoEvidence)
	}
	uncited := slices.IndexFunc(of.Witnesses, func(w result.Witness) bool { return slices.Contains(w.Covers, c.ID) })
	switch {
	case line.Gap != "":
	case !passed:
		line.Gap = "not built"
	case line.Evidence == result.NoEvidence && len(c.Checks) == 0 && uncited >= 0:
		line.Gap = "without the change its test in " + cmp.Or(of.Witnesses[uncited].File, "the suite") + " fails only for want of a name, so it counts only if it catches a reviewer's break"
	case line.Evidence == result.NoEvidence && len(c.Checks) == 0:
		line.Gap = "it has no check, and no test was seen to prove it"
	case line.Evidence == result.NoEvidence:
		line.Gap = "its check passes, but did not prove it"
	}
	return line
}

// list makes an empty list print as one.
func list(texts []string) []string { return append([]string{}, texts...) }
