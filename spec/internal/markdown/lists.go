package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// usualIndent is how far people indent a bullet under another, whatever the other's marker.
const usualIndent = 2

// items notes the margin of each item whose text starts further in than usual.
type items struct{ parser.BlockParser }

func (p items) Open(list ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := r.PeekLine()
	margin, _ := util.IndentWidth(line, r.LineOffset())
	node, next := p.BlockParser.Open(list, r, pc)
	if item, ok := node.(*ast.ListItem); ok && item.Offset > usualIndent {
		stateOf(pc).margins[list] = margin
	}
	return node, next
}

// lists nests a bullet under "1." even if it is indented by two spaces. CommonMark asks for three,
// and would part a Check: from its requirement.
type lists struct{ parser.BlockParser }

// Open also starts a list with a number other than 1 right under a label. CommonMark would join it to that paragraph.
func (p lists) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	above := pc.LastOpenedBlock().Node
	if above == nil || !ast.IsParagraph(above) || above.Parent() != parent {
		return p.BlockParser.Open(parent, r, pc)
	}
	last := above.Lines().At(above.Lines().Len() - 1)
	if label := bytes.TrimSpace(last.Value(r.Source())); bytes.HasSuffix(label, []byte(":")) || bytes.HasSuffix(label, []byte("**")) {
		pc = noOpenBlock{pc}
	}
	return p.BlockParser.Open(parent, r, pc)
}

// noOpenBlock hides the paragraph that a list would interrupt.
type noOpenBlock struct{ parser.Context }

func (noOpenBlock) LastOpenedBlock() parser.Block { return parser.Block{} }

func (p lists) Continue(list ast.Node, r text.Reader, pc parser.Context) parser.State {
	if item, ok := list.LastChild().(*ast.ListItem); ok && item.Offset > usualIndent && item.HasChildren() {
		line, _ := r.PeekLine()
		indent, start := util.IndentWidth(line, r.LineOffset())
		if indent < item.Offset && indent >= stateOf(pc).margins[list]+usualIndent && opensItem(line[start:]) {
			item.Offset = indent
		}
	}
	return p.BlockParser.Continue(list, r, pc)
}

// Close leaves out goldmark's work for rendering, which copies each paragraph of a tight list.
func (lists) Close(ast.Node, text.Reader, parser.Context) {}

func opensItem(line []byte) bool {
	marks := []byte("-*+")
	rest := bytes.TrimLeft(line, "0123456789")
	if len(rest) < len(line) {
		marks = []byte(".)")
	}
	return len(rest) > 2 && bytes.IndexByte(marks, rest[0]) >= 0 && (rest[1] == ' ' || rest[1] == '\t')
}
