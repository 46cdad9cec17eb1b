// Package markdown turns one goldmark parse into a flat list of blocks with source offsets.
package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Kind is the sort of a block.
type Kind uint8

// The kinds of block. An item's first paragraph is the item's own text, not a block of its own.
const (
	Heading Kind = iota
	Paragraph
	Item
	Row
	Code
)

// None is the index of a block that does not exist.
const None = -1

// Range is a run of bytes in the source.
type Range struct{ Start, End int }

// Block is one heading, paragraph, list item, table row or piece of code.
type Block struct {
	Kind    Kind
	Quoted  bool  // inside a block quote
	Header  bool  // the first row of a table
	Tag     bool  // a heading that is the name of an XML element
	Level   int   // of a heading
	Number  int   // as written before an ordered item, or None
	Text    Range // its own words, without markers
	Whole   Range // from the start of its line to the end of all that it holds: a heading's whole section
	Parent  int   // the list item that holds it
	Section int   // the heading that it stands under
	Next    int   // the first block that it does not hold
}

// Page is a parsed file.
type Page struct {
	// View is the source with comments, front matter, closing tags and the data of inline images blanked, so offsets hold for both.
	View        string
	Blocks      []Block
	FrontMatter Range
	Comments    []Range
	Images      []Range // the data of each inline image
	Unclosed    []Range // the opening line of each fence or comment that never ends
	Todos       []Todo
	BadTodos    []Range // the first line of each todo, or of the list, that could not be read

	scratch *scratch
}

// Parse reads text whose lines end in "\n", unless it is past a limit.
func Parse(source string) (*Page, *Refusal) {
	if strings.Count(source, "\n") > maxLines {
		return nil, tooMany(None, maxLines, "lines")
	}
	scratch, _ := scratches.Get().(*scratch)
	page := &Page{FrontMatter: frontMatter(source), Blocks: scratch.blocks[:0], scratch: scratch}
	found := scratch.parse(source, page.FrontMatter, false)
	if found.nested && found.open != nil && !found.open.closed {
		// Nesting left a fence open to the end, so the author did not mean it.
		found = scratch.parse(source, page.FrontMatter, true)
	}
	if found.refusal != nil {
		return nil, found.refusal
	}

	b := builder{page: page, source: source, view: scratch.view, fences: found.fences, hides: mayHide(source), unheaded: !found.headed}
	b.todos()
	b.siblings(found.root.FirstChild(), None, false)
	if refusal := page.pastLimit(len(source)); refusal != nil {
		return nil, refusal
	}
	page.View = source
	if source != string(b.view) {
		page.View = string(b.view)
	}
	linkSections(page.Blocks)
	return page, nil
}

func (s *scratch) parse(source string, frontMatter Range, strict bool) *state {
	s.view = append(s.view[:0], source...)
	blank(s.view, frontMatter)
	found := &state{
		Context: parser.NewContext(), scratch: s, root: ast.NewDocument(),
		strict: strict, closers: closers(source), fences: map[ast.Node]*fence{}, margins: map[ast.Node]int{},
	}
	blockParser().Parse(text.NewReader(s.view), parser.WithContext(found))
	return found
}

// frontMatter finds a leading YAML block. Two rules with prose between them are not one.
func frontMatter(source string) Range {
	body := strings.TrimLeft(source, "\n")
	first, rest, _ := strings.Cut(body, "\n")
	if strings.TrimRight(first, " \t") != "---" {
		return Range{}
	}
	end, keyed := len(source)-len(rest), false
	for line := range strings.Lines(rest) {
		end += len(line)
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "---" && keyed:
			return Range{0, end}
		case !keyed && trimmed != "" && trimmed[0] != '#':
			if key, _, found := strings.Cut(trimmed, ":"); !found || strings.ContainsAny(key, " *") {
				return Range{}
			}
			keyed = true
		}
	}
	return Range{}
}

func blank(view []byte, r Range) {
	for i := r.Start; i < r.End; i++ {
		if view[i] != '\n' {
			view[i] = ' '
		}
	}
}

// lineStart returns the offset at which the line holding offset begins.
func lineStart(s string, offset int) int { return strings.LastIndexByte(s[:offset], '\n') + 1 }

// lineEnd returns the offset of the end of the line holding offset, before its "\n".
func lineEnd(s string, offset int) int {
	if n := strings.IndexByte(s[offset:], '\n'); n >= 0 {
		return offset + n
	}
	return len(s)
}
