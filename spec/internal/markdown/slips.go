package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// This file reads lines as their authors meant them, where CommonMark would not.

// tightHeadings reads "###Title". A single # is left alone, since "#123" and "#tag" are common.
type tightHeadings struct{ parser.BlockParser }

func (p tightHeadings) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := r.PeekLine()
	title := bytes.TrimLeft(line, "#")
	level := len(line) - len(title)
	if level < 2 || level > 6 || len(title) == 0 || title[0] < 'A' {
		return p.BlockParser.Open(parent, r, pc)
	}
	heading := ast.NewHeading(level)
	heading.Lines().Append(text.NewSegment(segment.Stop-len(title), segment.Stop))
	return heading, parser.NoChildren
}

// boldLabels ends a list at a line that is all in bold and not indented, such as "**Non-goals**".
// CommonMark would join it to the last bullet.
type boldLabels struct{ parser.BlockParser }

func (boldLabels) Trigger() []byte             { return []byte{'*'} }
func (boldLabels) CanInterruptParagraph() bool { return true }

func (p boldLabels) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	above := pc.LastOpenedBlock().Node
	if above == nil || parent.Kind() != ast.KindDocument || !ast.IsParagraph(above) || above.Parent().Kind() != ast.KindListItem {
		return nil, parser.NoChildren
	}
	line, _ := r.PeekLine()
	label, opens := bytes.CutPrefix(bytes.TrimRight(line, ": \t\n"), []byte("**"))
	label, closes := bytes.CutSuffix(label, []byte("**"))
	if !opens || !closes || bytes.Contains(label, []byte("**")) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, r, pc)
}
