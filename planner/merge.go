package planner

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// SaveMerged is [Proposal.SaveOver] for a proposal that is costly to make again. If the list has been
// edited since it was read, both changes are saved, and the proposal becomes their sum. Where they
// clash, the list is left alone, and the error names a copy of the proposal.
func (p *Proposal) SaveMerged(read *spec.Feature) (merged bool, err error) {
	err = atomicfile.Update(p.Path, func(now []byte) ([]byte, error) {
		if bytes.Equal(now, read.Bytes(p.Path)) {
			return p.Content, nil
		}
		sum, ok := p.mergedWith(read, now)
		if !ok {
			return nil, p.setAside()
		}
		p.Content, p.Feature, p.Diff, merged = sum.Content, sum.Feature, sum.Diff, true
		return p.Content, nil
	})
	return merged, err
}

// mergedWith also refuses changes that touch different lines but do not fit together, such as two new tasks with one id.
func (p *Proposal) mergedWith(read *spec.Feature, now []byte) (*Proposal, bool) {
	content, ok := mergeLines(read.Bytes(p.Path), p.Content, now)
	if !ok {
		return nil, false
	}
	edited, err := read.With(p.Path, now)
	if err != nil {
		return nil, false
	}
	e := newEditor(edited)
	e.now, err = read.With(p.Path, content)
	if err != nil || len(e.now.Tasks) == 0 || slices.ContainsFunc(e.now.Tasks, func(t *spec.Task) bool { return !t.Repeats.IsZero() }) {
		return nil, false
	}
	sum, err := e.checked()
	return sum, err == nil
}

func (p *Proposal) setAside() error {
	kept := filepath.Join(userdirs.State(), "proposals", work.Hash(string(p.Content))[:12], filepath.Base(p.Path))
	refusal := fault.At(p.Path, 0, "not saved: the file was edited meanwhile, and the edit clashes with the new plan",
		"the new plan is kept in "+kept+"; copy what you want from it").WithKind(fault.Waiting)
	if err := atomicfile.SaveMode(kept, p.Content, 0o600); err != nil {
		refusal.Hint = "copy what you want from the new plan above, which could not be kept in a file: " + err.Error()
		return refusal.With(string(p.Content))
	}
	return refusal
}

// mergeLines makes in theirs the changes that lead from base to ours, and keeps its encoding and line ends.
func mergeLines(base, ours, theirs []byte) ([]byte, bool) {
	var files [3]*textfile.File
	for i, data := range [][]byte{base, ours, theirs} {
		file, err := textfile.Decode("", data)
		if err != nil {
			return nil, false
		}
		files[i] = file
	}
	original := files[0].Text
	made := udiff.Lines(original, files[2].Text)
	var edits []textfile.Edit
	for _, e := range udiff.Lines(original, files[1].Text) {
		if slices.Contains(made, e) {
			continue
		}
		shift := 0
		for _, other := range made {
			if clash(original, e, other) {
				return nil, false
			}
			if other.End <= e.Start {
				shift += len(other.New) - (other.End - other.Start)
			}
		}
		edits = append(edits, textfile.Edit{Start: e.Start + shift, End: e.End + shift, Text: e.New})
	}
	merged, err := files[2].Apply(edits)
	return merged, err == nil
}

// clash is true of edits that overlap. Of those that only meet, one must just reword its lines, or a
// new bullet could end up under another task than it was meant for.
func clash(text string, a, b udiff.Edit) bool {
	rewords := func(e udiff.Edit) bool { return strings.Count(text[e.Start:e.End], "\n") == strings.Count(e.New, "\n") }
	if a.End == b.Start || b.End == a.Start {
		return !rewords(a) && !rewords(b)
	}
	return a.Start < b.End && b.Start < a.End
}
