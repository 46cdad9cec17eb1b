package planner

import (
	"slices"

	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// Fields are the parts of a task to set. A nil list and an empty string leave a part as it is.
//
// The functions that edit a task list touch no other bytes, and refuse a change that would leave a
// criterion uncovered, make a cycle or name an id that does not exist.
type Fields struct {
	Title                        string
	Covers, Needs, Files, Checks []string
	Kind                         string
}

func fieldsOf(t *spec.Task) Fields {
	return Fields{t.Title, work.RefIDs(t.Covers), work.RefIDs(t.Needs), t.Files, work.CommandTexts(t.Checks), string(t.Kind)}
}

func (fs Fields) lines() []string {
	return slices.Concat(refLines("Covers", fs.Covers), refLines("Needs", fs.Needs), pathLines("Files", fs.Files),
		commandLines("Check", fs.Checks), kindLines(fs.Kind))
}

// edits sets the fields that differ.
func (fs Fields) edits(t *spec.Task) (edits []spec.Edit) {
	now := fieldsOf(t)
	set := func(label string, lines func(label string, values []string) []string, old, wanted []string) {
		if wanted != nil && !slices.Equal(lines(label, old), lines(label, wanted)) {
			edits = append(edits, t.SetBullets(label, lines(label, wanted)...)...)
		}
	}
	if title := sentence.OneLine(fs.Title); title != "" && title != now.Title {
		edits = append(edits, t.Retitle(title))
	}
	set("Covers", refLines, now.Covers, fs.Covers)
	set("Needs", refLines, now.Needs, fs.Needs)
	set("Files", pathLines, now.Files, fs.Files)
	set("Check", commandLines, now.Checks, fs.Checks)
	if fs.Kind != "" && fs.Kind != now.Kind {
		edits = append(edits, t.SetBullets("Kind", kindLines(fs.Kind)...)...)
	}
	return edits
}
