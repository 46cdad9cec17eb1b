package markdown

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Todo is an entry of the list "todos" in the front matter, where Cursor keeps a plan's tasks.
type Todo struct {
	Block     int // the item that stands for it
	ID, Title string
	Needs     []string
	Status    Range // the value; if there is none, the empty range at the entry's end
	Indent    int   // of its keys
}

// todos adds an item for each todo. If the list cannot be read, Page.BadTodos says where.
func (b *builder) todos() {
	const key, largest = "\ntodos:", 256 << 10
	head := strings.TrimSuffix(strings.TrimRight(b.source[:b.page.FrontMatter.End], " \t\n"), "---")
	at := strings.Index(head, key)
	if at < 0 {
		return
	}
	// Only the list is parsed, up to the next key, so that a slip in another key does not lose it.
	list := yamlList{start: at + 1, text: regexp.MustCompile(`^.*(?:\n+[ \t#-].*)*\n*`).FindString(head[at+1:])}
	var parsed struct{ Todos []yaml.Node }
	if len(list.text) > largest || yaml.Unmarshal([]byte(list.text), &parsed) != nil {
		b.page.BadTodos = append(b.page.BadTodos, Range{list.start, at + len(key)})
		return
	}
	for line := range strings.Lines(list.text) {
		list.lines, at = append(list.lines, at+1), at+len(line)
	}
	for i, entry := range parsed.Todos {
		whole := Range{list.lineStart(entry.Line), list.start + len(list.text)}
		if i+1 < len(parsed.Todos) {
			whole.End = list.lineStart(parsed.Todos[i+1].Line)
		}
		whole.End = whole.Start + len(strings.TrimRight(b.source[whole.Start:max(whole.Start, whole.End)], " \t\n"))
		todo, content, ok := list.todo(&entry, whole)
		if !ok {
			b.page.BadTodos = append(b.page.BadTodos, Range{whole.Start, lineEnd(b.source, whole.Start)})
			continue
		}
		copy(b.view[content.Start:content.End], b.source[content.Start:content.End])
		todo.Block = b.add(Block{Kind: Item, Parent: None, Number: None}, content)
		b.page.Blocks[todo.Block].Whole, b.end = whole, whole.End
		b.page.Todos = append(b.page.Todos, todo)
	}
}

// yamlList turns the lines and columns of a piece of YAML into offsets in the file.
type yamlList struct {
	start int
	text  string
	lines []int // where each starts in the file
}

func (l *yamlList) lineStart(line int) int { return l.lines[min(line, len(l.lines))-1] }

// value is the range of a scalar that ends before an offset, without its quotes or block indicator.
func (l *yamlList) value(n *yaml.Node, end int) Range {
	start := l.lineStart(n.Line) - l.start
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(l.text[start:])
		start += size
	}
	text := strings.TrimRight(l.text[start:max(start, end-l.start)], " \t\n")
	r := Range{l.start + start, l.start + start + len(text)}
	switch {
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		r.Start += strings.IndexByte(text, '\n') + 1
	case n.Value != "" && strings.Contains(text, n.Value):
		r.Start += strings.Index(text, n.Value)
		r.End = r.Start + len(n.Value)
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && len(text) > 1:
		r.Start, r.End = r.Start+1, r.End-1
	}
	return r
}

func (l *yamlList) todo(entry *yaml.Node, whole Range) (todo Todo, content Range, ok bool) {
	if entry.Kind != yaml.MappingNode || entry.Style == yaml.FlowStyle {
		return todo, content, false
	}
	todo.Status, todo.Indent = Range{whole.End, whole.End}, entry.Column-1
	for i := 0; i+1 < len(entry.Content); i += 2 {
		value, end := entry.Content[i+1], whole.End
		if i+2 < len(entry.Content) {
			end = l.lineStart(entry.Content[i+2].Line)
		}
		if value.Kind == yaml.AliasNode {
			return todo, content, false
		}
		switch entry.Content[i].Value {
		case "id":
			todo.ID = value.Value
		case "content":
			todo.Title, content = value.Value, l.value(value, end)
		case "status":
			todo.Status = l.value(value, end)
			if value.Value == "" {
				return todo, content, false
			}
		case "dependencies":
			for _, needed := range value.Content {
				todo.Needs = append(todo.Needs, needed.Value)
			}
		}
	}
	return todo, content, strings.TrimSpace(todo.Title) != "" && content.End <= whole.End
}
