package brief

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// mostNoteTokens keeps a pasted document from crowding out the task.
const mostNoteTokens = 2000

// AuthorNotes returns what stands under the spec's "Notes" heading: context, which binds nobody.
func AuthorNotes(f *spec.Feature) []spec.Place {
	doc := f.Preamble()
	if doc == nil {
		return nil
	}
	var places []spec.Place
	for i, p := range doc.Blocks {
		if p.Form != spec.HeadingForm || p.Quoted || !strings.EqualFold(strings.TrimSpace(p.Place.Visible()), "notes") {
			continue
		}
		from, to := p.Place.Lines().End, len(doc.Text)
		rest := doc.Blocks[i+1:]
		if next := slices.IndexFunc(rest, func(p spec.Block) bool { return p.Form == spec.HeadingForm && !p.Quoted }); next >= 0 {
			to = rest[next].Place.Lines().Start
		}
		if body := doc.All().Slice(from, to); strings.TrimSpace(body.Visible()) != "" {
			places = append(places, body)
		}
	}
	return places
}

// authorNotes quotes as many whole lines of the notes as there is room for, and says where the rest is.
func (b *page) authorNotes(f *spec.Feature, u *work.Unit, cramped bool) {
	places := AuthorNotes(f)
	hasWholeSpec := getsWholeSpec(f, u) || f.TaskList == f.Spec && f.Dialect != spec.Native
	if len(places) == 0 || hasWholeSpec {
		return
	}
	var quoted strings.Builder
	room, rest := mostNoteTokens, ""
	for _, place := range places {
		for line := range strings.Lines(place.Quote()) {
			room -= budget.Tokens(line)
			if room < 0 || cramped {
				rest = "For what there was no room for here, read \"Notes\" in the feature's " + filepath.Base(place.Doc.Path) + "."
				break
			}
			quoted.WriteString(line)
		}
	}
	b.section("The author's notes", "These are context. They add no work to your task, and the requirements outrank them.", quoted.String(), rest)
}
