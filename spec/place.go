package spec

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/spec/internal/markdown"
)

// Place is a run of bytes in a document's Text. The zero Place is nowhere.
type Place struct {
	Doc        *Document
	Start, End int
}

// IsZero reports whether the place is nowhere.
func (p Place) IsZero() bool { return p.Doc == nil }

// Source returns the text at the place exactly as written.
func (p Place) Source() string {
	if p.IsZero() {
		return ""
	}
	return p.Doc.Text[p.Start:p.End]
}

// Visible is Source with comments and the data of inline images replaced by spaces, so that offsets hold for both.
func (p Place) Visible() string {
	if p.IsZero() {
		return ""
	}
	return p.Doc.view[p.Start:p.End]
}

// Quote is Source without the data of inline images, which would fill a brief and tell an agent nothing.
func (p Place) Quote() string {
	if p.IsZero() {
		return ""
	}
	first, _ := slices.BinarySearchFunc(p.Doc.images, p.Start, func(data markdown.Range, start int) int { return data.Start - start })
	var b strings.Builder
	for _, data := range p.Doc.images[first:] {
		if data.End > p.End {
			break
		}
		b.WriteString(p.Doc.Text[p.Start:data.Start] + "...")
		p.Start = data.End
	}
	return b.String() + p.Source()
}

// Slice returns the part of the place between two offsets from its start.
func (p Place) Slice(start, end int) Place { return Place{p.Doc, p.Start + start, p.Start + end} }

// trimmed drops the white space that the place ends with.
func (p Place) trimmed() Place { return p.Slice(0, len(strings.TrimRight(p.Source(), " \t\n"))) }

// after is the empty place at the end, where an edit appends.
func (p Place) after() Place { return Place{p.Doc, p.End, p.End} }

// Contains reports whether q starts within p.
func (p Place) Contains(q Place) bool {
	return p.Doc == q.Doc && p.Start <= q.Start && q.Start < p.End
}

// Line returns the line on which the place starts, from 1.
func (p Place) Line() int {
	if p.IsZero() {
		return 0
	}
	return p.Doc.markBefore(p.Start).line
}

// Column returns the column at which the place starts, in code points from 1.
func (p Place) Column() int {
	if p.IsZero() {
		return 0
	}
	m := p.Doc.markBefore(p.Start)
	return m.column + runeStarts(p.Doc.Text[m.offset:p.Start])
}

// Lines returns the whole lines that the place touches, without the last line end.
func (p Place) Lines() Place {
	if p.IsZero() {
		return p
	}
	return Place{p.Doc, p.Doc.lineStart(p.Line()), p.Doc.lineStart(p.after().Line()+1) - 1}
}

// Block returns the index of the first of its document's blocks that does not end before the place starts.
func (p Place) Block() int {
	i, _ := slices.BinarySearchFunc(p.Doc.Blocks, p.Start, func(x Block, start int) int { return x.Place.End - start })
	return i
}

// Blocks returns the blocks that the place touches.
func (p Place) Blocks() []Block {
	if p.IsZero() {
		return nil
	}
	rest := p.Doc.Blocks[p.Block():]
	n, _ := slices.BinarySearchFunc(rest, p.End, func(x Block, end int) int { return x.Place.Start - end })
	return rest[:n]
}

// Paths returns the files and folders that the text at a place names.
func (p Place) Paths() []string { return mention.Paths(p.Visible()) }

// All is the place of the whole document.
func (d *Document) All() Place { return Place{d, 0, len(d.Text)} }
