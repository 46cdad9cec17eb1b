package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// element is a part of a plan between XML tags, such as <objective> or <task>.
type element struct {
	ast.BaseBlock
	name, closer Range
	margin       int // of its content, or None before the first line of that
}

var kindElement = ast.NewNodeKind("Element")

func (*element) Kind() ast.NodeKind { return kindElement }

func (e *element) Dump(source []byte, level int) { ast.DumpHelper(e, source, level, nil, nil) }

// closers lists where each closing tag starts, by name. It is nil unless the file has tasks in
// tags, since anywhere else a tag is HTML.
func closers(source string) map[string][]int {
	if !strings.Contains(source, "</task>") {
		return nil
	}
	found := map[string][]int{}
	for _, m := range regexp.MustCompile(`</([a-z_-]+)>`).FindAllStringSubmatchIndex(source, -1) {
		found[source[m[2]:m[3]]] = append(found[source[m[2]:m[3]]], m[0])
	}
	return found
}

// elements reads what stands between two tags as Markdown, however far it is indented.
type elements struct{}

func (elements) Trigger() []byte             { return []byte{'<'} }
func (elements) CanInterruptParagraph() bool { return true }
func (elements) CanAcceptIndentedLine() bool { return true }

func (elements) Close(ast.Node, text.Reader, parser.Context) {}

func (elements) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := stateOf(pc)
	outer, nested := parent.(*element)
	if s.closers == nil || !nested && parent.Kind() != ast.KindDocument {
		return nil, parser.NoChildren
	}
	line, segment := r.PeekLine()
	tag := bytes.TrimLeft(line, " \t")
	start, n, end := segment.Stop-len(tag), bytes.IndexAny(tag, " >")-1, bytes.IndexByte(tag, '>')
	if n <= 0 || end < 0 {
		return nil, parser.NoChildren
	}
	candidates := s.closers[string(tag[1:n+1])]
	i, _ := slices.BinarySearch(candidates, start+end)
	if i == len(candidates) || nested && candidates[i] >= outer.closer.Start {
		return nil, parser.NoChildren
	}
	e := &element{name: Range{start + 1, start + 1 + n}, closer: Range{candidates[i], candidates[i] + n + len("</>")}, margin: None}
	blank(r.Source(), e.closer)
	r.Advance(len(line) - len(tag) + end + 1)
	return e, parser.HasChildren
}

func (elements) Continue(node ast.Node, r text.Reader, _ parser.Context) parser.State {
	e, _ := node.(*element)
	line, segment := r.PeekLine()
	if segment.Start >= e.closer.End {
		return parser.Close
	}
	if !util.IsBlank(line) {
		indent, _ := util.IndentWidth(line, r.LineOffset())
		if e.margin == None {
			e.margin = indent
		}
		r.AdvanceAndSetPadding(util.IndentPosition(line, r.LineOffset(), min(indent, e.margin)))
	}
	return parser.Continue | parser.HasChildren
}

// element adds a heading that is the tag's name, over all that the element holds.
func (b *builder) element(e *element, block Block) {
	block.Kind, block.Level, block.Tag = Heading, tagLevel, true
	index := b.add(block, e.name)
	b.inElements++
	b.siblings(e.FirstChild(), None, false)
	b.inElements--
	b.end = max(b.end, lineEnd(b.source, e.closer.End))
	added := &b.page.Blocks[index]
	added.Whole.End, added.Next = b.end, len(b.page.Blocks)
}

// tagLevel is below every heading's level, so that a tag ends no section.
const tagLevel = 7
