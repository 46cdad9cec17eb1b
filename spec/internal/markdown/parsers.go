package markdown

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// blockParser reads block structure only. Inline markup, link definitions and tables are left as
// text: specs are quoted from their source bytes anyway, and those parsers are the quadratic ones.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(bounded{lists{parser.NewListParser()}}, 300),
		util.Prioritized(items{parser.NewListItemParser()}, 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(tightHeadings{parser.NewATXHeadingParser()}, 600),
		util.Prioritized(fences{parser.NewFencedCodeBlockParser()}, 700),
		util.Prioritized(bounded{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(bounded{elements{}}, 850),
		util.Prioritized(opaqueHTML{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(boldLabels{parser.NewParagraphParser()}, 950),
		util.Prioritized(paragraphs{parser.NewParagraphParser()}, 1000),
	))
})

// state is what the wrapped parsers learn during one parse.
type state struct {
	parser.Context
	scratch *scratch
	root    ast.Node // holds the blocks that are closed

	strict     bool // read fences as CommonMark does, without nesting
	nested     bool // a fence was found inside a fence
	headed     bool // the file has a heading or an element of its own
	containers int
	refusal    *Refusal
	closers    map[string][]int
	open       *fence
	margins    map[ast.Node]int // before the marker of each list's last item
	fences     map[ast.Node]*fence
}

func stateOf(pc parser.Context) *state {
	s, _ := pc.(*state)
	return s
}

// SetOpenedBlocks moves what is finished out of goldmark's document. Its pass over the inline
// markup, which cannot be switched off, then finds nothing to read.
func (s *state) SetOpenedBlocks(open []parser.Block) {
	if before := s.OpenedBlocks(); len(open) == 0 && len(before) > 0 {
		document := before[0].Node.Parent()
		for document.HasChildren() {
			node := document.FirstChild()
			s.headed = s.headed || node.Kind() == ast.KindHeading || node.Kind() == kindElement
			s.root.AppendChild(s.root, node)
		}
	}
	s.Context.SetOpenedBlocks(open)
}

// bounded stops containers from opening past the limits, where goldmark's cost explodes.
type bounded struct{ parser.BlockParser }

func (p bounded) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := stateOf(pc)
	if s.refusal != nil {
		return nil, parser.NoChildren
	}
	_, segment := r.Position()
	node, next := p.BlockParser.Open(parent, r, pc)
	if node == nil {
		return nil, next
	}
	s.containers++
	if s.containers > maxContainers {
		s.refusal = tooMany(segment.Start, maxContainers, "lists and quotations")
	} else if depthOf(parent) >= maxDepth {
		s.refusal = &Refusal{segment.Start, fmt.Sprintf("lists or quotes are nested more than %d deep", maxDepth)}
	}
	return node, next
}

func depthOf(n ast.Node) (depth int) {
	for ; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindList || n.Kind() == ast.KindBlockquote || n.Kind() == kindElement {
			depth++
		}
	}
	return depth
}

// opaqueHTML opens only the HTML blocks that hide their content. CommonMark would also let a
// <details> or a stray tag swallow the list under it.
type opaqueHTML struct{ parser.BlockParser }

func (p opaqueHTML) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := r.PeekLine()
	line = bytes.TrimSpace(line)
	_, after, _ := bytes.Cut(line, []byte("-->"))
	if bytes.HasPrefix(line, []byte("<!--")) && len(after) == 0 || bytes.HasPrefix(line, []byte("<pre>")) {
		return p.BlockParser.Open(parent, r, pc)
	}
	return nil, parser.NoChildren
}
