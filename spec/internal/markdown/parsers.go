package markdown

import (
	"bytes"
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
		util.Prioritized(shallow{parser.NewListParser()}, 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(fences{parser.NewFencedCodeBlockParser()}, 700),
		util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(opaqueHTML{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	), parser.WithInlineParsers(util.Prioritized(skipInline{}, 100)))
})

// skipInline takes the rest of a block as one text, which spares goldmark looking at every character.
type skipInline struct{}

func (skipInline) Trigger() []byte { return []byte{' '} }

func (skipInline) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	for line, _ := block.PeekLine(); line != nil; line, _ = block.PeekLine() {
		block.AdvanceLine()
	}
	return ast.NewText()
}

var stateKey = parser.NewContextKey()

// state is what the wrapped parsers learn during one parse.
type state struct {
	strict  bool // read fences as CommonMark does, without nesting
	nested  bool // a fence was found inside a fence
	tooDeep int  // 1 + the offset at which MaxDepth was passed
	open    *fence
	fences  map[ast.Node]*fence
}

func stateOf(pc parser.Context) *state {
	s, _ := pc.Get(stateKey).(*state)
	return s
}

// shallow stops a container from opening below MaxDepth, where goldmark's cost explodes.
type shallow struct{ parser.BlockParser }

func (p shallow) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindList || n.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if s := stateOf(pc); depth > MaxDepth || s.tooDeep > 0 {
		if s.tooDeep == 0 {
			_, segment := r.Position()
			s.tooDeep = segment.Start + 1
		}
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, r, pc)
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

type fence struct {
	marker     []byte
	markdown   bool // it quotes a Markdown file
	depth      int
	end        int
	closed     bool
	afterBlank bool
}

// fences reads a fence inside a fence of the same length as its author meant it. Plans written by
// agents quote whole Markdown files that way.
type fences struct{ parser.BlockParser }

func (p fences) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := r.PeekLine()
	node, next := p.BlockParser.Open(parent, r, pc)
	if node != nil {
		marker, info := splitFence(line)
		s := stateOf(pc)
		s.open = &fence{marker: marker, end: segment.Stop, markdown: string(info) == "markdown" || string(info) == "md"}
		s.fences[node] = s.open
	}
	return node, next
}

func (p fences) Continue(node ast.Node, r text.Reader, pc parser.Context) parser.State {
	s := stateOf(pc)
	f := s.open
	line, segment := r.PeekLine()
	marker, info := splitFence(line)
	afterBlank := f.afterBlank
	f.end, f.afterBlank = segment.Stop, len(marker) == 0 && len(info) == 0

	if !bytes.HasPrefix(marker, f.marker) {
		r.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	if indent, _ := util.IndentWidth(line, r.LineOffset()); indent < 4 && !s.strict {
		textFollows := segment.Stop < len(r.Source()) && r.Source()[segment.Stop] != '\n'
		opens := len(info) > 0 && !bytes.ContainsRune(info, '`') ||
			len(info) == 0 && f.markdown && f.depth == 0 && afterBlank && textFollows
		if closes := len(info) == 0 && f.depth > 0; opens || closes {
			s.nested = true
			if f.depth++; !opens {
				f.depth -= 2
			}
			r.AdvanceToEOL()
			return parser.Continue | parser.NoChildren
		}
	}
	next := p.BlockParser.Continue(node, r, pc)
	f.closed = next == parser.Close
	return next
}

// splitFence returns a line's leading run of backticks or tildes, and the rest.
func splitFence(line []byte) (marker, info []byte) {
	line = bytes.TrimSpace(line)
	n := 0
	for n < len(line) && line[n] == line[0] && (line[0] == '`' || line[0] == '~') {
		n++
	}
	return line[:n], bytes.TrimSpace(line[n:])
}
