package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/executor"
)

// Narrowed returns a printer for Capture that fits its text to a pane.
func (p *Printer) Narrowed(width int) *Printer {
	return &Printer{File: p.File, to: p.to, color: p.color, width: width}
}

// Strong returns text made safe and bold.
func (p *Printer) Strong(text string) string { return p.paint(bold, text) }

// Faint returns text made safe and dim.
func (p *Printer) Faint(text string) string { return p.paint(dim, text) }

// Alert returns text made safe and eye-catching.
func (p *Printer) Alert(text string) string { return p.paint(yellow, text) }

// Stage returns a feature's stage and progress, padded to line up with those of others.
func (p *Printer) Stage(s workflow.Progress) string {
	styles := map[workflow.Stage]style{workflow.Running: cyan, workflow.Stuck: yellow, workflow.Done: green}
	text := p.paint(styles[s.Stage], fmt.Sprintf("%-12s", s.Stage))
	if s.Total == 0 {
		return text
	}
	return fmt.Sprintf("%s %s %d/%d", text, p.bar(green, s.Done, s.Total, 10), s.Done, s.Total)
}

// TaskState returns a task's status, and its evidence once it is done, in 17 cells.
func (p *Printer) TaskState(t executor.TaskStatus) string {
	switch {
	case t.Status == executor.Done:
		return p.paint(green, "done ") + p.paint(evidenceStyles[t.Evidence], fmt.Sprintf("%-12s", evidenceLabel(t.Evidence)))
	case t.Status == executor.Todo && t.Ready:
		return fmt.Sprintf("%-17s", "ready")
	case t.Awaits != "":
		return p.paint(yellow, fmt.Sprintf("%-17s", "waiting: "+t.Awaits))
	}
	return p.paint(stateStyles[t.Status], fmt.Sprintf("%-17s", t.Status))
}

// TaskDetail prints why a task is not ready or not done, and then its acceptance diff.
func (p *Printer) TaskDetail(t executor.TaskReport) {
	if t.Reason != "" {
		p.write(p.paint(yellow, p.wrap(t.ID+": "+t.Reason, 0)), "\n")
	}
	p.Acceptance(t)
	if len(t.Needs) > 0 {
		p.write(p.paint(dim, p.wrap("Needs "+strings.Join(t.Needs, ", "), 0)), "\n")
	}
}

// AttemptsInFull prints attempts with all that was found in them, but not their logs.
func (p *Printer) AttemptsInFull(attempts []executor.Attempt) {
	attempts = slices.Clone(attempts)
	for i := range attempts {
		attempts[i].Logs = nil
	}
	p.Attempts(attempts, true)
}
