package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/text/sentence"
)

// Concern is a list of things that a person should look at. Every form of the report leads with these.
type Concern struct {
	Title   string
	IsGrave bool // it fails the work
	IsAside bool // it may be folded away
	Items   []ConcernItem
}

const (
	unreviewed = "unreviewed"
	noProof    = "Criteria that no test proved"
)

// ConcernItem is a remark on a task or a criterion. Task is where the report says more of it, if anywhere.
type ConcernItem struct{ Subject, Text, Task string }

func (i ConcernItem) String() string { return strings.TrimPrefix(i.Subject+": "+i.Text, ": ") }

// Concerns returns those that are not empty, the gravest first.
func Concerns(r *executor.Report) (concerns []Concern) {
	var (
		missing    = &Concern{Title: "Missing or failing", IsGrave: true}
		changes    = &Concern{Title: "Behaviour changes"}
		waiting    = &Concern{Title: "Waiting for you"}
		unfinished = &Concern{Title: "Not finished"}
		guesses    = &Concern{Title: "The riskiest guesses, which `specvise interview` asks", Items: riskiestGuesses(r)}
		answers    = &Concern{Title: "What a person decided"}
		survived   = &Concern{Title: "Faults that the tests would not notice"}
		unproved   = &Concern{Title: noProof}
		manual     = &Concern{Title: "To do by hand"}
		warnings   = &Concern{Title: "Warnings", IsAside: !r.IsUnplanned}
		extra      = &Concern{Title: "Changes that nothing asked for", IsAside: true}
		decisions  = &Concern{Title: "Decisions that the agents made", IsAside: true}
	)
	for _, t := range r.Tasks {
		if r.IsUnplanned { // the one task is the whole branch, and needs no name
			t.ID = ""
		}
		switch {
		case t.Manual:
			manual.add(t.ID, t.ID, t.Title+" ("+string(t.Status)+")")
		case t.Status == executor.Failed:
			missing.add(t.ID, t.ID, t.Reason)
		case t.Status == executor.Waiting:
			waiting.add(t.ID, t.ID, t.Reason)
		case t.Status != executor.Done:
			unfinished.add(t.ID, t.ID, strings.TrimSuffix(string(t.Status)+", "+t.Reason, ", "))
		}
		for _, c := range t.Criteria {
			if c.FalsePass {
				missing.add(t.ID, c.ID, "passed the gate, but fails a holdout case")
			} else if t.Status == executor.Waiting && c.Verdict != "met" && c.Gap != "" && !slices.Contains(r.Missing, c.ID) { // why its last attempt was refused
				missing.add(t.ID, c.ID, "is "+c.Verdict+": "+c.Gap)
			}
		}
		// What no criterion calls for comes first.
		for _, c := range slices.SortedStableFunc(slices.Values(t.Changes), func(a, b executor.Change) int { return strings.Compare(a.Criterion, b.Criterion) }) {
			changes.add(t.ID, t.ID, c.Explained())
		}
		answers.add(t.ID, t.ID, t.Answers...)
		extra.add(t.ID, t.ID, t.Extra...)
		decisions.add(t.ID, t.ID, t.Decisions...)
		warnings.add(t.ID, t.ID, t.Warnings...)
	}
	for _, remark := range r.Remarks {
		map[bool]*Concern{true: warnings, false: missing}[strings.HasPrefix(remark, "minor: ")].add("", "The final review", remark)
	}
	var unjudged []string
	told, dueWith := map[string]bool{}, tasksByCriterion(r)
	for _, c := range Criteria(r) {
		task, isDue := dueWith[c.ID]
		switch told[c.ID] = true; {
		case slices.Contains(r.Missing, c.ID):
			missing.add(task.ID, c.ID, strings.TrimSuffix("is "+c.Verdict+": "+c.Gap, ": "))
		case c.Evidence != executor.NoEvidence, isDue && !r.IsUnplanned && (task.Status != executor.Done || task.Manual):
		case c.Break == "survived":
			survived.add(task.ID, c.ID, c.Gap)
		case isDue || c.Verdict != unreviewed:
			unproved.add(task.ID, c.ID, sentence.Shorten(sentence.OneLine(c.Said), 400))
		default:
			unjudged = append(unjudged, c.ID)
		}
	}
	for _, id := range r.Missing {
		if at := slices.IndexFunc(dueWith[id].Criteria, func(c executor.CriterionReport) bool { return c.ID == id }); !told[id] && at >= 0 {
			missing.add("", id, "is not kept: "+dueWith[id].Criteria[at].Gap)
		} else if !told[id] {
			missing.add("", id, "is not kept")
		}
	}
	if len(unjudged) > 0 {
		unfinished.add("", sentence.Shorten(strings.Join(unjudged, ", "), 600), "covered by no task, and not judged")
	}
	for _, c := range []*Concern{missing, changes, waiting, unfinished, guesses, answers, survived, unproved, manual, warnings, extra, decisions} {
		if len(c.Items) > 0 {
			concerns = append(concerns, *c)
		}
	}
	return concerns
}

func (c *Concern) add(task, subject string, texts ...string) {
	for _, text := range texts {
		c.Items = append(c.Items, ConcernItem{subject, text, task})
	}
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

// tasksByCriterion gives the task with which each was due.
func tasksByCriterion(r *executor.Report) map[string]executor.TaskReport {
	tasks := map[string]executor.TaskReport{}
	for _, t := range r.Tasks {
		for _, c := range t.Criteria {
			tasks[c.ID] = t
		}
	}
	return tasks
}

// Proof is a criterion's witnesses, or else its checks.
func Proof(c executor.CriterionReport) []string {
	if len(c.Witnesses) > 0 {
		return c.Witnesses
	}
	return c.Checks
}

// Headline sums a report up in a few sentences.
func Headline(r *executor.Report) string {
	done := len(slices.DeleteFunc(slices.Clone(r.Tasks), func(t executor.TaskReport) bool { return t.Status != executor.Done }))
	text := fmt.Sprintf("%d of %s done on %s.", done, Count(len(r.Tasks), "task"), r.Branch)
	if r.IsUnplanned {
		text = map[bool]string{true: "The work on %s does not pass.", false: "Nothing on %s is found missing or broken."}[r.IsFailing()]
		text = fmt.Sprintf(text, r.Branch)
		if n := len(r.Tasks[0].Witnesses); n > 0 { // tests that merely do not load without the work are not among them
			text += " " + Count(n, "test") + " would fail without it."
		}
	} else if done == 0 {
		return text
	}
	evidence, caught, survived := map[executor.Evidence]int{}, 0, 0
	for _, c := range Criteria(r) {
		evidence[c.Evidence]++
		switch c.Break {
		case "caught":
			caught++
		case "survived":
			survived++
		}
	}
	text += fmt.Sprintf(" Criteria with evidence: %d of %d", len(Criteria(r))-evidence[executor.NoEvidence], len(Criteria(r)))
	if n := evidence[executor.Independent]; n > 0 {
		text += fmt.Sprintf(" (%d independent)", n)
	}
	if text += "."; caught+survived > 0 {
		text += fmt.Sprintf(" The tests caught %d of %s put in on purpose.", caught, Count(caught+survived, "fault"))
	}
	if r.Confined {
		text += " It ran confined in the sandbox."
	}
	if r.Holdout.Checked > 0 {
		text += " " + describeHoldout(r.Holdout)
	}
	return text
}

// FalsePassRate words the share of holdout cases that failed. Some must have been checked.
func FalsePassRate(h executor.Holdout) string { return fmt.Sprintf("%d%%", 100*h.Failed/h.Checked) }

// Totals words what the agents used.
func Totals(a executor.Audit) string {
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
	return "Measured: " + usage + "."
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
				remedies = append(remedies, fmt.Sprintf("%s, %s is %s: %s", run.Task, m.Name, MetricValue(m), m.Remedy))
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
