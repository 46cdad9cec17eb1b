package spec

import (
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// readBugfixClauses reads the numbered clauses of Kiro's bugfix.md. Those numbered 1.x say what is
// wrong today: tasks cite them, but they are not to be made true.
func (r *reader) readBugfixClauses() {
	isMisnamed := r.name == "requirements.md" && len(r.doc.Requirements) == 0 && startsWithWord(r.doc.Title, "bugfix")
	if r.name != "bugfix.md" && !isMisnamed {
		return
	}
	for i := range r.blocks {
		if n := r.notes[i]; n.owner != nil || n.topic == outOfScopeTopic || n.topic == intentTopic {
			continue
		}
		for _, s := range r.clausesIn(i) {
			if strings.HasPrefix(s.ID, "1.") {
				r.doc.defects = append(r.doc.defects, &s)
				r.claim(i, Background, &s.Bullets, nil)
			} else {
				r.addRequirement(i, s, Required)
			}
		}
	}
}

// clausesIn splits a block that opens with a number such as 2.1 at each line that goes on with the count.
func (r *reader) clausesIn(i int) []Statement {
	if !r.is(i, markdown.Paragraph) && !r.isTopItem(i) {
		return nil
	}
	var clauses []Statement
	own, at, series := r.own(i), 0, ""
	for line := range strings.Lines(own.Visible()) {
		id, rest, _, ok := scan.LeadingID(line)
		major, _, dotted := strings.Cut(id.Text, ".")
		if ok && dotted && id.Prefix == "" && (at == 0 || major == series) {
			series = major
			clauses = append(clauses, Statement{ID: id.Text, Place: own.Slice(at+rest, at+rest), Whole: own.Slice(at, at).Lines()})
		} else if at == 0 {
			return nil
		}
		last := &clauses[len(clauses)-1]
		last.Place.End = max(last.Place.Start, own.Start+at+len(strings.TrimSuffix(line, "\n")))
		last.Whole.End, at = last.Place.End, at+len(line)
	}
	for c := range clauses {
		clauses[c].Text = scan.Title(clauses[c].Place.Visible())
	}
	if len(clauses) > 0 {
		clauses[len(clauses)-1].Whole.End = r.blocks[i].Whole.End
	}
	return clauses
}

// gherkinScenarios reads each "Scenario: Name" in a code block, with its steps. Its id is its name.
func (r *reader) gherkinScenarios(i int) []Statement {
	if !r.is(i, markdown.Code) {
		return nil
	}
	var scenarios []Statement
	own, at := r.own(i), 0
	for line := range strings.Lines(own.Visible()) {
		text := strings.TrimSpace(line)
		place := own.Slice(at, at+len(strings.TrimRight(line, " \t\n")))
		at += len(line)
		name, opens := namedHeading(strings.Replace(text, " Outline:", ":", 1), scenarioWords)
		switch {
		case opens:
			scenarios = append(scenarios, Statement{ID: name, Text: name + ":", Place: place, Whole: place})
		case len(scenarios) > 0 && text != "" && !strings.ContainsAny(text[:1], "`~#@"):
			scenarios[len(scenarios)-1].Whole.End = place.End
		}
	}
	for s := range scenarios {
		steps := Place{r.doc, scenarios[s].Place.End, scenarios[s].Whole.End}
		scenarios[s].Text += " " + scan.Line(steps.Visible())
	}
	return scenarios
}
