package executor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/work"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// Report compares what a feature's spec said with what was built.
type Report struct {
	Feature string       `json:"feature"`
	Branch  string       `json:"branch"`
	Tasks   []TaskReport `json:"tasks"`
	// Coverage has every criterion, in the order of the spec.
	Coverage []Coverage `json:"coverage"`
	Holdout  Holdout    `json:"holdout"`
	Audit    Audit      `json:"audit"`
}

// TaskReport is one task's acceptance diff.
type TaskReport struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Status   State    `json:"status"`
	Evidence Evidence `json:"evidence"`
	Reason   string   `json:"reason"`
	Manual   bool     `json:"manual"`
	Needs    []string `json:"needs"`
	Attempts int      `json:"attempts"`
	// Commit is where its work is: on the branch, or under a ref if it has not landed.
	Commit   string            `json:"commit"`
	Criteria []CriterionReport `json:"criteria"`
	Files    []string          `json:"files"`
	// Extra are changes that nothing asked for, and Decisions the choices that its agent made.
	Extra     []string `json:"extra"`
	Decisions []string `json:"decisions"`
	Warnings  []string `json:"warnings"`
}

// CriterionReport is what was said, what was built, and the gap.
type CriterionReport struct {
	ID    string   `json:"id"`
	Said  string   `json:"said"`
	Built string   `json:"built"`
	Where []string `json:"where"`
	// Verdict is the spec reviewer's "met", "partial" or "missing", or else "unreviewed".
	Verdict  string   `json:"verdict"`
	Checks   []string `json:"checks"`
	Evidence Evidence `json:"evidence"`
	Gap      string   `json:"gap"`
	// FalsePass says that it passed the gate, and that a holdout case for it fails.
	FalsePass bool `json:"false_pass"`
}

// Coverage is a criterion and the tasks that cover it. A requirement without criteria is its own.
type Coverage struct {
	Requirement string   `json:"requirement"`
	Criterion   string   `json:"criterion"`
	Said        string   `json:"said"`
	Tasks       []string `json:"tasks"`
}

// ReadReport reports on a feature without changing or running anything.
func ReadReport(ctx context.Context, path string) (*Report, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	status, err := s.status(ctx)
	if err != nil {
		return nil, err
	}
	_, score, err := lint.Feature(s.feature)
	if err != nil {
		return nil, err
	}
	r := &Report{Feature: s.feature.Title, Branch: status.Branch, Coverage: s.coverage(), Holdout: status.Holdout, Audit: s.audit(score.Q)}
	for i, u := range s.plan.Units {
		r.Tasks = append(r.Tasks, s.taskReport(u, status.Tasks[i]))
	}
	return r, nil
}

func (s *session) coverage() []Coverage {
	units := map[*spec.Statement][]string{}
	for _, u := range s.plan.Units {
		for _, t := range u.Tasks {
			for _, c := range s.feature.Covered(t) {
				units[c] = append(units[c], u.ID)
			}
		}
	}
	coverage := []Coverage{}
	for _, req := range s.feature.Requirements {
		for _, c := range req.Provable() {
			coverage = append(coverage, Coverage{Requirement: req.ID, Criterion: c.ID, Said: c.Text, Tasks: list(slices.Compact(units[c]))})
		}
	}
	return coverage
}

func (s *session) taskReport(u *work.Unit, status TaskStatus) TaskReport {
	h, result := s.history(u), journal.Result{}
	if h.Result != nil && status.Status != Todo && status.Status != Blocked {
		result = *h.Result
	}
	t := TaskReport{
		ID: u.ID, Title: u.Title, Status: status.Status, Evidence: status.Evidence, Reason: status.Reason, Manual: u.Kind == spec.ManualTask,
		Attempts: h.Attempts, Needs: []string{}, Files: list(result.Files), Extra: list(result.Extra), Decisions: list(result.Decisions), Warnings: list(result.Warnings),
	}
	if commits := s.commitsOf(u); len(commits) > 0 && status.Status == Done {
		t.Commit = commits[0]
	} else if len(result.Files) > 0 {
		t.Commit = s.workRef(u)
	}
	if status.Awaits == "accept" {
		t.Evidence = cmp.Or(Evidence(result.Evidence), NoEvidence)
	}
	for _, needed := range u.Needs {
		t.Needs = append(t.Needs, needed.ID)
	}
	falsePasses := s.holdoutResult().FalsePasses
	for _, c := range u.Judged() {
		line := criterionReport(c, result, status.Status == Done || status.Awaits == "accept")
		if slices.ContainsFunc(falsePasses, func(id string) bool {
			named, _ := s.feature.Statement(id)
			return named != nil && (named.ID == c.ID || named.ID == c.Requirement)
		}) {
			line.FalsePass, line.Gap = true, "false pass: a holdout case for it fails"
		}
		t.Criteria = append(t.Criteria, line)
	}
	return t
}

func criterionReport(c work.Criterion, result journal.Result, passed bool) CriterionReport {
	var known journal.Criterion
	if i := slices.IndexFunc(result.Criteria, func(r journal.Criterion) bool { return r.ID == c.ID }); i >= 0 {
		known = result.Criteria[i]
	}
	line := CriterionReport{
		ID: c.ID, Said: c.Text, Built: known.Built, Where: list(known.Where), Verdict: cmp.Or(known.Verdict, "unreviewed"),
		Checks: list(c.Checks), Evidence: NoEvidence, Gap: known.Gap,
	}
	if line.Built == "" && len(result.Files) > 0 && passed {
		line.Built = "changes to " + strings.Join(result.Files[:min(len(result.Files), 8)], ", ")
	}
	if passed {
		line.Evidence = cmp.Or(Evidence(known.Evidence), NoEvidence)
	}
	switch {
	case line.Gap != "":
	case !passed:
		line.Gap = "not built"
	case line.Evidence == NoEvidence && len(c.Checks) == 0:
		line.Gap = "it has no check"
	case line.Evidence == NoEvidence:
		line.Gap = "its check passes, but did not prove it"
	}
	return line
}

// list makes an empty list print as one.
func list(texts []string) []string { return append([]string{}, texts...) }
