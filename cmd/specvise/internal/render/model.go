package render

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/spec"
)

// Model prints a model for a person.
func (p *Printer) Model(m *workflow.Model) {
	p.write(p.paint(bold, m.Title), p.paint(dim, fmt.Sprintf("  (%s: %s)", m.Dialect, strings.Join(m.Files, ", "))), "\n")
	if m.Intent != "" {
		p.write("\n", p.paint(bold, "Intent"), "\n  ", Safe(indent(m.Intent, "  ")), "\n")
	}
	p.requirements("Requirements", m.Requirements)
	p.requirements("User stories", m.Stories)
	p.requirements("Other criteria", m.Outcomes)
	p.requirements("Passages", m.Passages)
	p.heading("Constraints", len(m.Constraints))
	for _, c := range m.Constraints {
		p.statement("  ", c)
	}
	p.heading("Lenses", len(m.Lenses))
	for _, l := range m.Lenses {
		p.write("  ", l.Lens.Heading(), p.paint(dim, fmt.Sprintf("  %s:%d", filepath.Base(l.Path), l.Line)), "\n")
		p.detail("    ", "not applicable", strings.Fields(l.NotApplicable), " ")
	}
	p.heading("Out of scope", len(m.OutOfScope))
	for _, text := range m.OutOfScope {
		p.Linef("  %s", indent(text, "  "))
	}
	p.heading("Tasks", len(m.Tasks))
	for _, t := range m.Tasks {
		p.task(t)
	}
	p.heading("Not read as structure", len(m.Unread))
	for _, u := range m.Unread {
		p.write(p.paint(yellow, fmt.Sprintf("  %s:%d: %s", filepath.Base(u.Path), u.Line, u.Reason)), "\n    ", Safe(u.Text), "\n")
	}
}

func (p *Printer) heading(title string, n int) {
	if n > 0 {
		p.write("\n", p.paint(bold, fmt.Sprintf("%s (%d)", title, n)), "\n")
	}
}

func (p *Printer) requirements(title string, reqs []workflow.Requirement) {
	p.heading(title, len(reqs))
	for _, r := range reqs {
		p.statement("  ", r.Statement)
		p.detail("    ", "answers", strings.Fields(string(r.Lens)), "")
		p.detail("    ", "change", strings.Fields(r.Change), "")
		for _, c := range r.Criteria {
			p.statement("    ", c)
		}
	}
}

func (p *Printer) statement(margin string, s workflow.Statement) {
	p.write(margin, p.paint(cyan, s.ID), " ", Safe(s.Text), "\n")
	p.bullets(margin+"  ", s.Bullets)
}

func (p *Printer) task(t workflow.Task) {
	margin, box := "  ", "[ ]"
	if t.Parent != "" {
		margin = "    "
	}
	if t.Done {
		box = "[x]"
	}
	var tags []string
	for tag, set := range map[string]bool{"optional": t.Optional, "dropped": t.Dropped, "parallel": t.Parallel, string(t.Kind): t.Kind != spec.CodeTask} {
		if set {
			tags = append(tags, " ("+tag+")")
		}
	}
	slices.Sort(tags)
	p.write(margin, box, " ", p.paint(cyan, t.ID), " ", Safe(t.Title), p.paint(dim, strings.Join(tags, "")), "\n")
	p.detail(margin+"    ", "covers", t.Covers, ", ")
	p.detail(margin+"    ", "needs", t.Needs, ", ")
	p.bullets(margin+"    ", t.Bullets)
}

func (p *Printer) bullets(margin string, b workflow.Bullets) {
	p.detail(margin, "files", b.Files, ", ")
	p.detail(margin, "check", b.Checks, "\n"+margin+"       ")
	p.detail(margin, "keep", b.Keeps, "\n"+margin+"      ")
	p.detail(margin, "protect", b.Protect, ", ")
	p.detail(margin, "unlock", b.Unlock, ", ")
}

func (p *Printer) detail(margin, label string, values []string, separator string) {
	if len(values) > 0 {
		p.write(margin, p.paint(dim, label+":"), " ", Safe(strings.Join(values, separator)), "\n")
	}
}
