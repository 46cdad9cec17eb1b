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

func (fs Fields) lines() []string {
	return nonEmpty(slices.Concat(
		[]string{refLine("Covers", fs.Covers), refLine("Needs", asRanges(fs.Needs)), pathLine("Files", fs.Files)},
		commandLines("Check", fs.Checks), kindLines(fs.Kind))...)
}

// edits sets the fields that differ.
func (fs Fields) edits(t *spec.Task) []spec.Edit {
	var edits []spec.Edit
	if title := sentence.OneLine(fs.Title); title != "" && title != t.Title {
		edits = append(edits, t.Retitle(title))
	}
	if fs.Covers != nil {
		edits = append(edits, refEdits(t, "Covers", t.Covers, fs.Covers)...)
	}
	if fs.Needs != nil {
		edits = append(edits, refEdits(t, "Needs", t.Needs, fs.Needs)...)
	}
	if fs.Files != nil && !slices.Equal(fs.Files, t.Files) {
		edits = append(edits, t.SetBullets("Files", nonEmpty(pathLine("Files", fs.Files))...)...)
	}
	if fs.Checks != nil && !slices.Equal(fs.Checks, work.CommandTexts(t.Checks)) {
		edits = append(edits, t.SetBullets("Check", commandLines("Check", fs.Checks)...)...)
	}
	if fs.Kind != "" && fs.Kind != string(t.Kind) {
		edits = append(edits, t.SetBullets("Kind", kindLines(fs.Kind)...)...)
	}
	return edits
}
