package proc

import (
	"bytes"
	"fmt"
	"strings"
)

// Excerpt keeps the start and the end of any amount of output.
type Excerpt struct {
	Limit      int // bytes kept at each end
	head, tail []byte
	dropped    int
}

func (e *Excerpt) Write(p []byte) (int, error) {
	room := min(e.Limit-len(e.head), len(p))
	e.head, e.tail = append(e.head, p[:room]...), append(e.tail, p[room:]...)
	extra := max(len(e.tail)-e.Limit, 0)
	e.tail, e.dropped = e.tail[extra:], e.dropped+extra // the next append that has to grow it lets go of the rest
	return len(p), nil
}

func (e *Excerpt) String() string {
	gap := ""
	if e.dropped > 0 {
		gap = fmt.Sprintf("\n[... %d bytes left out ...]\n", e.dropped)
	}
	return strings.ToValidUTF8(string(e.head)+gap+string(e.tail), "?")
}

// Lines hands output on line by line. A line longer than Limit is cut there.
type Lines struct {
	Limit   int
	Line    func([]byte)
	pending []byte
}

func (l *Lines) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		line, after, ended := bytes.Cut(rest, []byte("\n"))
		l.pending = append(l.pending, line[:min(len(line), l.Limit-len(l.pending))]...)
		rest = after
		if ended {
			l.Flush()
		}
	}
	return len(p), nil
}

// Flush hands on a last line that had no line end.
func (l *Lines) Flush() {
	if len(l.pending) > 0 {
		l.Line(bytes.TrimSuffix(l.pending, []byte("\r")))
	}
	l.pending = l.pending[:0]
}
