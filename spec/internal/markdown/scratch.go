package markdown

import (
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// scratch is the memory that one parse hands on to the next.
type scratch struct {
	view       []byte
	blocks     []Block
	paragraphs []*ast.Paragraph
	used       int // of the paragraphs
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Close ends the use of the page's blocks. It empties the paragraphs, but for the room that their lines have.
func (page *Page) Close() {
	s := page.scratch
	for _, p := range s.paragraphs[:s.used] {
		lines := *p.Lines()
		lines.SetSliced(0, 0)
		*p = ast.Paragraph{}
		p.SetLines(&lines)
	}
	s.used, s.blocks = 0, page.Blocks
	scratches.Put(s)
}

// paragraphs takes its nodes from the scratch, since nearly every line of a spec opens one.
type paragraphs struct{ parser.BlockParser }

func (paragraphs) Open(_ ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := r.PeekLine()
	if util.IsBlank(line) {
		return nil, parser.NoChildren
	}
	s := stateOf(pc).scratch
	if s.used == len(s.paragraphs) {
		s.paragraphs = append(s.paragraphs, ast.NewParagraph())
	}
	p := s.paragraphs[s.used]
	s.used++
	p.Lines().Append(segment)
	r.AdvanceToEOL()
	return p, parser.NoChildren
}
