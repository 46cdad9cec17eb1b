package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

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
		if opens || len(info) == 0 && f.depth > 0 {
			s.nested = true
			if opens {
				f.depth++
			} else {
				f.depth--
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
