package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/specvise/internal/text/scan"
)

// builder flattens goldmark's tree.
type builder struct {
	page   *Page
	source string
	view   []byte
	fences map[ast.Node]*fence
	end    int // of the last thing seen, comments included

	hides      bool // the file has a comment or an inline image
	unheaded   bool // it has no heading, so lines in capitals stand for them
	inElements int
}

func (b *builder) siblings(first ast.Node, parent int, quoted bool) {
	for node := first; node != nil; node = node.NextSibling() {
		block := Block{Parent: parent, Quoted: quoted, Number: None}
		switch n := node.(type) {
		case *ast.List:
			b.siblings(n.FirstChild(), parent, quoted)
		case *ast.Blockquote:
			b.siblings(n.FirstChild(), parent, true)
		case *ast.ListItem:
			b.item(n, block)
		case *ast.Heading:
			b.heading(n, block)
		case *ast.Paragraph:
			b.paragraph(n, block)
		case *ast.FencedCodeBlock:
			b.fencedCode(n, block)
		case *ast.CodeBlock:
			block.Kind = Code
			b.add(block, b.lines(n))
		case *element:
			b.element(n, block)
		case *ast.HTMLBlock:
			b.html(n, block)
		}
	}
}

func (b *builder) add(block Block, text Range) int {
	for text.Start < text.End && scan.IsSpace(b.view[text.Start]) {
		text.Start++
	}
	for text.End > text.Start && scan.IsSpace(b.view[text.End-1]) {
		text.End--
	}
	block.Text = text
	block.Whole = Range{lineStart(b.source, text.Start), max(lineEnd(b.source, text.End), b.end)}
	block.Next = len(b.page.Blocks) + 1
	b.end = block.Whole.End
	b.page.Blocks = append(b.page.Blocks, block)
	return block.Next - 1
}

func (b *builder) lines(n ast.Node) Range {
	lines := n.Lines()
	if lines.Len() == 0 {
		end := lineEnd(b.source, b.position(n))
		return Range{end, end}
	}
	start := lines.At(0).Start
	return Range{start, start + len(strings.TrimRight(b.source[start:lines.At(lines.Len()-1).Stop], "\n"))}
}

// position is an offset on the line where a node opens.
func (b *builder) position(n ast.Node) int {
	return min(max(n.Pos(), 0), len(strings.TrimSuffix(b.source, "\n")))
}

// prose returns a block's text, and blanks what is in it but is not words.
func (b *builder) prose(n ast.Node) Range {
	r := b.lines(n)
	if !b.hides || !mayHide(b.source[r.Start:r.End]) {
		return r
	}
	for i := r.Start; i < r.End; i++ {
		switch rest := b.source[i:r.End]; {
		case rest[0] == '`':
			_, n := scan.CodeSpan(rest)
			i += n - 1
		case strings.HasPrefix(rest, "<!--"):
			n := strings.Index(rest, "-->")
			if n < 0 {
				return r
			}
			b.comment(Range{i, i + n + len("-->")})
			i += n
		case strings.HasPrefix(rest, scan.DataMark):
			start := i + len(scan.DataMark)
			if n := scan.DataLength(b.source[start:r.End]); n > 0 {
				b.page.Images = append(b.page.Images, Range{start, start + n})
				blank(b.view, Range{start, start + n})
				i = start + n - 1
			}
		}
	}
	return r
}

func mayHide(text string) bool {
	return strings.Contains(text, "<!--") || strings.Contains(text, scan.DataMark)
}

func (b *builder) comment(r Range) {
	b.page.Comments = append(b.page.Comments, r)
	if r.End > b.end {
		b.end = lineEnd(b.source, r.End)
	}
	blank(b.view, r)
}

func (b *builder) heading(n *ast.Heading, block Block) {
	block.Kind, block.Level = Heading, n.Level
	if block.Parent != None || block.Quoted || b.inElements > 0 {
		block.Kind, block.Level = Paragraph, 0
	}
	added := &b.page.Blocks[b.add(block, b.prose(n))]
	if setext := !strings.Contains(b.source[added.Whole.Start:added.Text.Start], "#"); setext && b.end < len(b.source) {
		b.end = lineEnd(b.source, b.end+1)
		added.Whole.End = b.end
	}
}

func (b *builder) item(n *ast.ListItem, block Block) {
	block.Kind = Item
	marker := b.position(n)
	text, rest := Range{lineEnd(b.source, marker), lineEnd(b.source, marker)}, n.FirstChild()
	if ast.IsParagraph(rest) {
		text, rest = b.prose(rest), rest.NextSibling()
	}
	start := lineStart(b.source, min(marker, text.Start))
	if list, ok := n.Parent().(*ast.List); ok && list.IsOrdered() {
		block.Number, _ = scan.Integer(strings.TrimLeft(b.source[start:], " \t>"))
	}
	index := b.add(block, text)
	b.siblings(rest, index, block.Quoted)
	item := &b.page.Blocks[index]
	item.Whole, item.Next = Range{start, b.end}, len(b.page.Blocks)
}

// paragraph splits off the rows of a pipe table, which goldmark was not asked to parse.
func (b *builder) paragraph(n ast.Node, block Block) {
	text := b.prose(n)
	block.Kind = Paragraph
	lines := n.Lines()
	line := func(i int) Range { return Range{lines.At(i).Start, lineEnd(b.source, lines.At(i).Start)} }
	for i := 1; i < lines.Len(); i++ {
		if r := line(i); !isTableRule(b.source[r.Start:r.End]) {
			continue
		}
		if i > 1 {
			b.addProse(block, Range{text.Start, line(i - 2).End})
		}
		block.Kind = Row
		for row := i - 1; row < lines.Len(); row++ {
			block.Header = row < i
			if row != i {
				b.add(block, line(row))
			}
		}
		b.end = max(b.end, line(i).End)
		return
	}
	b.addProse(block, text)
}

// addProse adds a paragraph, which in a file with no other headings it parts at the lines in capitals.
func (b *builder) addProse(block Block, text Range) {
	i := b.add(block, text)
	if !b.unheaded || block.Parent != None || block.Quoted {
		return
	}
	blocks, text := b.page.Blocks[:i], b.page.Blocks[i].Text
	for line := range strings.Lines(string(b.view[text.Start:text.End])) {
		piece, last := block, len(blocks)-1
		piece.Text = Range{text.Start, text.Start + len(strings.TrimSuffix(line, "\n"))}
		piece.Whole, piece.Next = piece.Text, len(blocks)+1
		text.Start += len(line)
		if isCapitalLine(line) {
			piece.Kind, piece.Level = Heading, 2
		} else if last >= i && blocks[last].Kind == Paragraph {
			blocks[last].Text.End, blocks[last].Whole.End = piece.Text.End, piece.Text.End
			continue
		}
		blocks = append(blocks, piece)
	}
	b.page.Blocks = blocks
}

func isCapitalLine(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 4 && len(line) <= 40 && scan.IsUpper(line[0]) && strings.Trim(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ /-&:") == ""
}

func isTableRule(line string) bool {
	return strings.Trim(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

func (b *builder) fencedCode(n *ast.FencedCodeBlock, block Block) {
	f, start := b.fences[n], b.position(n)
	if !f.closed {
		b.page.Unclosed = append(b.page.Unclosed, Range{start, lineEnd(b.source, start)})
	}
	block.Kind = Code
	b.add(block, Range{start, max(start, f.end)})
}

func (b *builder) html(n *ast.HTMLBlock, block Block) {
	r := b.lines(n)
	if n.HasClosure() {
		r.End = lineEnd(b.source, n.ClosureLine.Start)
	}
	text := b.source[r.Start:r.End]
	if n.HTMLBlockType != ast.HTMLBlockType2 {
		block.Kind = Code
		b.add(block, r)
		return
	}
	r.Start += max(strings.Index(text, "<!--"), 0)
	if !strings.Contains(text, "-->") {
		b.page.Unclosed = append(b.page.Unclosed, Range{r.Start, lineEnd(b.source, r.Start)})
	}
	b.comment(r)
}
