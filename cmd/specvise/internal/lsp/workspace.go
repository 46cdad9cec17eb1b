package lsp

import (
	"bytes"
	"maps"
	"slices"
	"sync"

	"example.com/specvise/internal/plan/source"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// workspace lints the open files, each only when it or its feature has changed.
type workspace struct {
	mu      sync.Mutex
	session lint.Session
	last    snapshot
}

// snapshot is the open files at one moment, with what lint makes of each. It does not change.
type snapshot struct {
	open   map[string]buffer
	drafts map[string]*lint.Draft // by open file; those of one feature share theirs
	// failure is why some file could not be linted at all, such as a broken config.
	failure error
}

// current returns a snapshot that holds every edit so far.
func (w *workspace) current(b *buffers) snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	open, isStale := b.take()
	isEdited := func(path string) bool {
		now, then := open[path], w.last.open[path]
		return now.version != then.version || !bytes.Equal(now.text, then.text)
	}
	if isStale {
		w.session, w.last = lint.Session{}, snapshot{}
	} else if !slices.ContainsFunc(slices.Collect(maps.Keys(open)), isEdited) {
		return w.last
	}
	now, unsaved := snapshot{open: open, drafts: map[string]*lint.Draft{}}, source.Overlay{}
	for path, buf := range open {
		unsaved.Put(path, buf.text)
		// A file that is in no feature is linted again too, since an edit to another file can put it in one.
		if draft := w.last.drafts[path]; draft != nil && draft.Feature != nil && !slices.ContainsFunc(draft.Feature.Files, isEdited) {
			now.drafts[path] = draft
		}
	}
	for _, path := range slices.Sorted(maps.Keys(open)) {
		if now.drafts[path] != nil {
			continue
		}
		draft, err := w.session.Lint(path, unsaved)
		if err != nil {
			now.failure = err
			continue
		}
		now.drafts[path] = draft
		for _, file := range draft.Files {
			if _, isOpen := open[file]; isOpen {
				now.drafts[file] = draft
			}
		}
	}
	w.last = now
	return now
}

// uriOf spells an open file as the editor did.
func (s snapshot) uriOf(path string) string {
	if buf, isOpen := s.open[path]; isOpen {
		return buf.uri
	}
	return uriOf(path)
}

// document is an open spec or plan, which requests are about.
type document struct {
	*spec.Document
	buffer   buffer
	draft    *lint.Draft
	snapshot snapshot
}

// document returns nil for a file that is not open, cannot be read or is no part of a feature.
func (s snapshot) document(uri string) *document {
	path := pathOf(uri)
	draft := s.drafts[path]
	if draft == nil || draft.Feature == nil {
		return nil
	}
	for _, doc := range draft.Feature.Docs {
		if doc.Path == path {
			return &document{doc, s.open[path], draft, s}
		}
	}
	return nil
}

func (d *document) cursor(p position) spec.Place {
	at := offsetOf([]byte(d.Text), p)
	return d.All().Slice(at, at)
}

func (d *document) findingsAt(at spec.Place) []lint.Finding {
	return slices.DeleteFunc(slices.Clone(d.draft.Findings), func(f lint.Finding) bool { return !touches(shownAt(f), at) })
}
