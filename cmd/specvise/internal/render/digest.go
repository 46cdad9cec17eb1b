package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/text/sentence"
)

// Concern is a list of things that a person should look at. Every form of the report has these near its top.
type Concern struct {
	Title, Label string // of the list, and of one item
	Weight       Weight
	Items        []ConcernItem
}

// Weight is how much a concern asks of a person.
type Weight int

// The weights.
const (
	Urgent Weight = iota
	Unproved
	Aside
)

const unreviewed = "unreviewed"

// ConcernItem is a remark on a task or a criterion. Task is where the report says more of it, if anywhere.
type ConcernItem struct{ Subject, Text, Task string }

func (i ConcernItem) String() string { return i.Subject + ": " + i.Text }

// Concerns returns those that are not empty, the gravest first.
func Concerns(r *executor.Report) []Concern {
	all := []Concern{
		{Title: "Failures"}, {Title: "Waiting for you"}, {Title: "Not finished"}, {Title: "Criteria that no test proved", Weight: Unproved}, {Title: "To do by hand"},
		{Title: "The riskiest guesses, which `specvise interview` asks", Items: riskiestGuesses(r)},
		{Title: "Changes that nothing asked for", Label: "not asked for", Weight: Aside},
		{Title: "Decisions that the agents made", Label: "decided", Weight: Aside}, {Title: "Warnings", Label: "warning", Weight: Aside},
	}
	const failures, waiting, unfinished, unproved, manual, extra, decisions, warnings = 0, 1, 2, 3, 4, 6, 7, 8
	for _, t := range r.Tasks {
		add := func(to int, subject string, texts ...string) {
			for _, text := range texts {
				all[to].Items = append(all[to].Items, ConcernItem{subject, text, t.ID})
			}
		}
		for _, c := range t.Criteria {
			if c.FalsePass {
				add(failures, c.ID, "passed the gate, but fails a holdout case")
			}
		}
		switch {
		case t.Manual:
			add(manual, t.ID, t.Title+" ("+string(t.Status)+")")
		case t.Status == executor.Failed:
			add(failures, t.ID, t.Reason)
		case t.Status == executor.Waiting:
			add(waiting, t.ID, t.Reason)
		case t.Status != executor.Done:
			add(unfinished, t.ID, strings.TrimSuffix(string(t.Status)+", "+t.Reason, ", "))
		}
		add(extra, t.ID, t.Extra...)
		add(decisions, t.ID, t.Decisions...)
		add(warnings, t.ID, t.Warnings...)
	}
	var unjudged []string
	for _, c := range Criteria(r) {
		task := taskOf(r, c.ID)
		switch {
		case slices.Contains(r.Missing, c.ID):
			all[failures].Items = append(all[failures].Items, ConcernItem{Subject: c.ID, Text: strings.TrimSuffix("is "+c.Verdict+": "+c.Gap, ": ")})
		case c.Evidence != executor.NoEvidence, task != nil && (task.Status != executor.Done || task.Manual):
		case task != nil:
			all[unproved].Items = append(all[unproved].Items, ConcernItem{c.ID, c.Said + " (" + c.Gap + ")", task.ID})
		case c.Verdict != unreviewed:
			all[unproved].Items = append(all[unproved].Items, ConcernItem{Subject: c.ID, Text: c.Said + " (" + c.Gap + ")"})
		default:
			unjudged = append(unjudged, c.ID)
		}
	}
	if len(unjudged) > 0 {
		all[unfinished].Items = append(all[unfinished].Items, ConcernItem{Subject: sentence.Shorten(strings.Join(unjudged, ", "), 600), Text: "covered by no task, and not judged"})
	}
	var concerns []Concern
	for _, c := range all {
		if len(c.Items) > 0 {
			concerns = append(concerns, c)
		}
	}
	return concerns
}

func riskiestGuesses(r *executor.Report) (items []ConcernItem) {
	const most = 5
	var all []guess.Guess
	tasks := map[string]string{}
	for _, t := range r.Tasks {
		for _, g := range t.Guesses {
			all, tasks[g.ID()] = append(all, g), t.ID
		}
	}
	for _, g := range guess.Riskiest(all, most) {
		text := sentence.OneLine(g.Question + " It was built so: " + g.Options[0].Rule)
		items = append(items, ConcernItem{tasks[g.ID()], text, tasks[g.ID()]})
	}
	return items
}

// Criteria are the spec's, or the tasks' own text where there is no spec.
func Criteria(r *executor.Report) (criteria []executor.CriterionReport) {
	for _, c := range r.Coverage {
		criteria = append(criteria, c.Result)
	}
	if len(criteria) == 0 {
		for _, t := range r.Tasks {
			criteria = append(criteria, t.Criteria...)
		}
	}
	return criteria
}

// taskOf returns the task with which a criterion was due, or nil.
func taskOf(r *executor.Report, id string) *executor.TaskReport {
	for i, t := range r.Tasks {
		if slices.ContainsFunc(t.Criteria, func(c executor.CriterionReport) bool { return c.ID == id }) {
			return &r.Tasks[i]
		}
	}
	return nil
}

// Proof is a criterion's witnesses, or else its checks.
func Proof(c executor.CriterionReport) []string {
	if len(c.Witnesses) > 0 {
		return c.Witnesses
	}
	return c.Checks
}

// Headline sums a report up in a sentence.
func Headline(r *executor.Report) string {
	evidence, done := map[executor.Evidence]int{}, 0
	for _, t := range r.Tasks {
		if t.Status == executor.Done {
			done++
			evidence[t.Evidence]++
		}
	}
	text := fmt.Sprintf("%d of %s done on %s: %d with independent evidence, %d self-tested, %d with none.", done, Count(len(r.Tasks), "task"), r.Branch,
		evidence[executor.Independent], evidence[executor.SelfTested], evidence[executor.NoEvidence])
	if n := len(r.Coverage); n > 0 && done > 0 {
		unproved := slices.DeleteFunc(Criteria(r), func(c executor.CriterionReport) bool { return c.Evidence != executor.NoEvidence })
		text += fmt.Sprintf(" Criteria with evidence: %d of %d.", n-len(unproved), n)
	}
	if done > 0 {
		text += map[bool]string{true: " It ran confined in the sandbox.", false: " It was not confined in a sandbox."}[r.Confined]
	}
	if r.Holdout.Checked > 0 {
		text += " " + describeHoldout(r.Holdout)
	}
	return text
}

// FalsePassRate words the share of holdout cases that failed. Some must have been checked.
func FalsePassRate(h executor.Holdout) string { return fmt.Sprintf("%d%%", 100*h.Failed/h.Checked) }

// Totals words the audit's figures, and says which are models.
func Totals(a executor.Audit) []string {
	usage := Count(a.Calls, "agent call")
	if a.Tokens != nil {
		usage += ", " + Thousands(*a.Tokens) + " tokens"
	}
	if a.Cost != nil {
		usage += fmt.Sprintf(", $%.2f", *a.Cost)
	}
	if a.Delegated != nil {
		usage += fmt.Sprintf(", %.0f%% of tokens delegated to subagents", 100**a.Delegated)
	}
	if a.Tokens == nil {
		usage += "; the agent reported no usage"
	}
	m := a.Models
	return []string{
		"Measured: " + usage + ".",
		fmt.Sprintf("A model, not a measurement: the tasks started from %s tokens of context in all; one long conversation would have carried about %s.",
			Thousands(m.FreshTokens), Thousands(m.OneConversationTokens)),
		fmt.Sprintf("A model, not a measurement: had errors compounded, the accuracy to expect is q·v^t = %.2f × %.2f^%d = %.2f.", m.Q, m.V, m.T, m.Compounded),
	}
}

// MetricValue words a metric, with "?" for one that could not be measured.
func MetricValue(m executor.Metric) string {
	switch {
	case m.Value == nil:
		return "?"
	case m.ID == "M1" || m.ID == "M4":
		return fmt.Sprintf("%.0f%%", 100**m.Value)
	case m.ID == "M2":
		return fmt.Sprintf("%.0f", *m.Value)
	}
	return fmt.Sprintf("%.1f", *m.Value)
}

// MetricLegend explains the columns of the audit.
const MetricLegend = "M1 named files used, M2 compactions and restarts, M3 actual over estimated context, M4 constraints respected, M5 minutes."

// Remedies lists what to do about each miss.
func Remedies(a executor.Audit) []string {
	var remedies []string
	for _, run := range a.Runs {
		for _, m := range run.Metrics {
			if m.Remedy != "" {
				remedies = append(remedies, fmt.Sprintf("%s, %s is %s: %s", run.Task, m.ID, MetricValue(m), m.Remedy))
			}
		}
	}
	return remedies
}

// Built says what was built for a criterion, and where.
func Built(c executor.CriterionReport) string {
	if len(c.Where) == 0 {
		return c.Built
	}
	return strings.TrimSpace(c.Built + " (" + strings.Join(c.Where, ", ") + ")")
}
