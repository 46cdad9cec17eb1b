package render

import (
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
			evidence = "  [evidence: " + string(t.Evidence) + "]"
		}
		p.write(p.paint(bold, fmt.Sprintf("%-*s", width, t.ID)), "  ", p.paint(stateStyles[t.Status], fmt.Sprintf("%-7s", t.Status)),
			"  ", Safe(t.Title), p.paint(dim, evidence), "\n")
		if margin := strings.Repeat(" ", width+11); t.Reason != "" {
			p.write(margin, p.paint(dim, indent(t.Reason, margin)), "\n")
		}
	}
	p.Linef("\n%d of %s done on %s.", s.Count(executor.Done), Count(len(s.Tasks), "task"), s.Branch)
}

var stepStyles = map[executor.Step]style{
	executor.StepLanded: green, executor.StepRefused: red, executor.StepFailed: red, executor.StepWarning: yellow, executor.StepOutput: dim,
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
		p.write(p.paint(bold, who), p.paint(stepStyles[e.Step], e.Text), "\n")
	default:
		p.write(p.paint(bold, who), p.paint(stepStyles[e.Step], string(e.Step)+":"), " ", Safe(indent(e.Text, "  | ")), "\n")
	}
}
