package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/planner"
)

// Tree prints each task under the dependency that finishes last. A plain chain is not indented, or
// a long one would walk off the screen.
func (p *Printer) Tree(o *planner.Outline) {
	children := map[string][]planner.OutlineTask{}
	for _, t := range o.Tasks {
		children[t.Under] = append(children[t.Under], t)
	}
	var draw func(t planner.OutlineTask, lead, margin string)
	draw = func(t planner.OutlineTask, lead, margin string) {
		mark, color, also := "○ ", plain, ""
		if slices.Contains(o.CriticalPath, t.ID) {
			mark, color = "● ", bold
		}
		if t.Done {
			mark = "✓ "
		}
		if others := slices.DeleteFunc(slices.Clone(t.Needs), func(id string) bool { return id == t.Under }); len(others) > 0 {
			also = sentence.Shorten(" (also after "+strings.Join(others, ", ")+")", 36)
		}
		title := ansi.Truncate(Safe(t.Title), max(p.Width()-ansi.StringWidth(lead+mark+t.ID+also)-1, 10), "…")
		p.write(p.paint(dim, lead), p.paint(color, mark+t.ID), " ", title, p.paint(dim, also), "\n")
		for i, child := range children[t.ID] {
			if i < len(children[t.ID])-1 {
				draw(child, margin+"├─", margin+"│ ")
			} else {
				draw(child, margin, margin)
			}
		}
	}
	for i, root := range children[""] {
		if i > 0 && len(children[root.ID])+len(children[children[""][i-1].ID]) > 0 {
			p.write("\n")
		}
		draw(root, "", "")
	}
	p.write("\n", Safe(p.wrap("Critical path (●): "+strings.Join(o.CriticalPath, " → "), 0)), "\n")
	for _, wave := range o.Waves {
		if len(wave) > 1 {
			p.write(Safe(p.wrap("Side by side: "+strings.Join(wave, ", "), 0)), "\n")
		}
	}
}

// eachEdge numbers the tasks, since an id may hold anything, and calls draw for each dependency.
func eachEdge(o *planner.Outline, draw func(from, to int, critical bool)) {
	number := map[string]int{}
	for i, t := range o.Tasks {
		number[t.ID] = i
		for _, id := range t.Needs {
			draw(number[id], i, id == t.Under && slices.Contains(o.CriticalPath, t.ID))
		}
	}
}

func nodeLabel(t planner.OutlineTask) string { return Safe(t.ID + " " + sentence.Shorten(t.Title, 48)) }

// Mermaid prints a flowchart whose thick arrows are the critical path.
func (p *Printer) Mermaid(o *planner.Outline) {
	p.write("flowchart TD\n")
	for i, t := range o.Tasks {
		var label strings.Builder
		for _, r := range nodeLabel(t) {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,-…", r) {
				label.WriteRune(r)
			} else {
				fmt.Fprintf(&label, "#%d;", r)
			}
		}
		p.write(fmt.Sprintf("  n%d[\"%s\"]\n", i, label.String()))
	}
	eachEdge(o, func(from, to int, critical bool) {
		p.write(fmt.Sprintf("  n%d %s n%d\n", from, map[bool]string{true: "==>", false: "-->"}[critical], to))
	})
}

// DOT prints a Graphviz graph whose thick arrows are the critical path.
func (p *Printer) DOT(o *planner.Outline) {
	p.write("digraph tasks {\n  node [shape=box];\n")
	for i, t := range o.Tasks {
		p.write(fmt.Sprintf("  n%d [label=\"%s\"];\n", i, strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(nodeLabel(t))))
	}
	eachEdge(o, func(from, to int, critical bool) {
		p.write(fmt.Sprintf("  n%d -> n%d%s;\n", from, to, map[bool]string{true: " [penwidth=3]"}[critical]))
	})
	p.write("}\n")
}
