package render

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/specvise/executor"
)

var stateStyles = map[executor.State]style{
	executor.Done: green, executor.Failed: red, executor.Blocked: red, executor.Waiting: yellow,
	executor.Stale: yellow, executor.Running: cyan, executor.Skipped: dim,
}

// Status prints a line per task, with the reason under it.
func (p *Printer) Status(s *executor.Status) {
	width := 0
	for _, t := range s.Tasks {
		width = max(width, len(t.ID))
	}
	for _, t := range s.Tasks {
		evidence := ""
		if t.Status == executor.Done {
			evidence = " [" + evidenceLabel(t.Evidence) + "]"
		}
		p.write(p.paint(bold, fmt.Sprintf("%-*s", width, t.ID)), "  ", p.paint(stateStyles[t.Status], fmt.Sprintf("%-7s", t.Status)),
			"  ", p.fit(t.Title, width+11+len(evidence)), p.paint(dim, evidence), "\n")
		if margin := strings.Repeat(" ", width+11); t.Reason != "" {
			p.write(margin, p.paint(dim, p.wrap(t.Reason, len(margin))), "\n")
		}
	}
	p.Linef("\n%d of %s done on %s.", s.Count(executor.Done), Count(len(s.Tasks), "task"), s.Branch)
	if h := s.Holdout; h.Checked > 0 {
		p.write(p.paint(map[bool]style{true: red, false: green}[h.Failed > 0], describeHoldout(h)), "\n")
	}
	if len(s.Missing) > 0 {
		p.write(p.paint(red, p.wrap("The last review found these criteria missing: "+strings.Join(s.Missing, "; "), 0)), "\n")
	}
}

func describeHoldout(h executor.Holdout) string {
	text := fmt.Sprintf("False-pass rate: %d of %s (%s)", h.Failed, Count(h.Checked, "holdout case"), FalsePassRate(h))
	if h.Failed > 0 {
		text += ", for " + strings.Join(h.FalsePasses, ", ")
	}
	return text + "."
}

// NextSteps names what needs a person, and the command to merge once something is done.
func (p *Printer) NextSteps(s *executor.Status, feature string) {
	ready := false
	for _, t := range s.Tasks {
		switch ready = ready || t.Ready; {
		case t.Status == executor.Failed:
			p.Next("specvise log", feature, t.ID)
			p.then(CommandLine("specvise retry", feature, t.ID) + " --note TEXT")
		case t.Awaits == "answer":
			p.Next(CommandLine("specvise answer", feature, t.ID) + " TEXT")
		case t.Awaits != "":
			p.Next("specvise "+t.Awaits, feature, t.ID)
		}
	}
	switch {
	case s.Approval != "approved":
		p.Next("specvise approve", feature)
	case s.Running:
		p.Next("follow the run with: specvise")
	case ready:
		p.Next("specvise run", feature)
	case len(s.Missing) > 0:
		p.Next("specvise report", feature)
		p.then(CommandLine("specvise retry", feature) + " TASK --note TEXT")
	case s.Holdout.Failed > 0, !s.Mergeable && s.Count(executor.Done) == len(s.Tasks):
		p.Next("specvise report", feature)
	case s.Mergeable && s.Outcome("") != executor.Complete:
		p.write(p.paint(dim, "Or take only what is done: "), p.paint(bold, CommandLine("git merge", cmp.Or(s.Remote, s.Branch))), "\n")
	case s.Mergeable:
		p.Next("specvise report", feature)
		p.then(CommandLine("git merge", cmp.Or(s.Remote, s.Branch)))
	}
}

// then follows Next on a line of its own, so that each command can be copied whole.
func (p *Printer) then(command string) { p.write(p.paint(dim, "Then: "), p.paint(bold, command), "\n") }

var stepStyles = map[executor.Step]style{
	executor.StepLanded: green, executor.StepRefused: red, executor.StepFailed: red, executor.StepWarning: yellow,
	executor.StepWaiting: yellow, executor.StepOutput: dim,
}

// Event prints one event of a run as plain lines.
func (p *Printer) Event(e executor.Event) {
	who := e.Task
	if who != "" {
		who += " "
	}
	switch e.Step {
	case executor.StepOutput:
		p.write(p.paint(dim, who+"| "+e.Text), "\n")
	case executor.StepLanded, executor.StepFailed:
		p.write(p.paint(bold, who), p.paint(stepStyles[e.Step], indent(e.Text, "  | ")), "\n")
		if e.Acceptance != nil {
			p.criteria(e.Acceptance.Criteria)
		}
	default:
		label := p.paint(bold, who) + p.paint(stepStyles[e.Step], string(e.Step)+":")
		p.write(indent(p.Narrowed(max(p.width-len("  | "), 0)).wrap(label+" "+Safe(e.Text), 0), "  | "), "\n")
	}
}

func evidenceLabel(e executor.Evidence) string {
	if e == executor.NoEvidence {
		return "no evidence"
	}
	return string(e)
}
