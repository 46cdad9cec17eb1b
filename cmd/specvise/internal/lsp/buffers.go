package lsp

import (
	"maps"
	"slices"
	"sync"

	"example.com/specvise/internal/plan/source"
)

// buffer is a file as the editor has it. Its text is never written to, only replaced.
type buffer struct {
	uri     string
	version int
	text    []byte
}

// buffers are the open Markdown files, and what has happened since they were last linted.
type buffers struct {
	changed chan struct{} // holds a value while there is news to publish

	mu     sync.Mutex
	byPath map[string]buffer
	// isStale is set if the config, or which files there are, may have changed.
	isStale bool
}

func newBuffers() *buffers {
	return &buffers{changed: make(chan struct{}, 1), byPath: map[string]buffer{}}
}

func (b *buffers) open(p documentParams) {
	path := pathOf(p.uri())
	if !source.IsMarkdown(path) {
		return
	}
	b.update(func() {
		b.byPath[path] = buffer{p.uri(), p.TextDocument.Version, []byte(p.TextDocument.Text)}
		b.isStale = true
	})
}

func (b *buffers) edit(p didChangeParams) {
	path := pathOf(p.uri())
	b.update(func() {
		buf, isOpen := b.byPath[path]
		if !isOpen {
			return
		}
		for _, change := range p.ContentChanges {
			buf.text = change.applyTo(buf.text)
		}
		buf.version = p.TextDocument.Version
		b.byPath[path] = buf
	})
}

func (b *buffers) close(p documentParams) {
	b.update(func() {
		delete(b.byPath, pathOf(p.uri()))
		b.isStale = true
	})
}

func (b *buffers) diskChanged() { b.update(func() { b.isStale = true }) }

func (b *buffers) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// take returns the buffers, and whether more than their text may have changed since the last call.
func (b *buffers) take() (open map[string]buffer, isStale bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	isStale, b.isStale = b.isStale, false
	return maps.Clone(b.byPath), isStale
}

func (c contentChange) applyTo(text []byte) []byte {
	if c.Range == nil {
		return []byte(c.Text)
	}
	start := offsetOf(text, c.Range.Start)
	end := max(start, offsetOf(text, c.Range.End))
	return slices.Concat(text[:start], []byte(c.Text), text[end:])
}
