package executor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

// Brief is what an implementer is told, and how much of its context that takes.
type Brief struct {
	Task string `json:"task"`
	Text string `json:"text"`
	// Tokens estimates the brief, the files that it names and the agent's own overhead.
	Tokens int `json:"tokens"`
	Budget int `json:"budget"`
	// Trimmed says what was left out to meet the budget.
	Trimmed []string `json:"trimmed"`
	// TooLarge is set, and proposes a split, if the task is not to be dispatched.
	TooLarge string `json:"too_large,omitempty"`

	named map[string]int
}

// guides is the context that every task gets.
type guides struct{ project, architecture string }

// readGuides reads them as the user committed them, so that no agent can write later briefs.
func (s *session) readGuides(ctx context.Context) guides {
	const mostTokens = 500
	first := func(names ...string) string {
		files, _ := s.repo.Files(ctx, s.revision, names...)
		for _, name := range names {
			if content, err := s.readEntry(ctx, files[name]); err == nil && files[name].Mode != "120000" {
				var text strings.Builder
				for line := range strings.Lines(string(content)) {
					if budget.Tokens(text.String()+line) > mostTokens {
						return text.String() + "(The rest is in " + name + ".)"
					}
					text.WriteString(line)
				}
				return text.String()
			}
		}
		return ""
	}
	s.guidesOnce.Do(func() {
		s.guides = guides{
			first("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".specify/memory/constitution.md", "openspec/project.md", ".kiro/steering/tech.md", "CONTRIBUTING.md"),
			first("ARCHITECTURE.md", "docs/architecture.md", "docs/ARCHITECTURE.md", ".kiro/steering/structure.md"),
		}
	})
	return s.guides
}

// briefFor writes a unit's brief for work on a tree, trimmed to the budget. Spec text is never cut.
func (s *session) briefFor(ctx context.Context, u *work.Unit, tree string, carried bool, window budget.Window) (Brief, error) {
	h, g, warnings := s.history(u), s.readGuides(ctx), s.journal.Totals().Warnings
	notes := s.notesFor(u)
	t := brief.Task{
		Feature: s.feature, Unit: u, Keeps: slices.Concat(s.config.Keep, u.Keeps, h.Commands), Companions: s.companions(), Files: slices.Clone(u.Files),
		Guide: g.project, Architecture: g.architecture, Notes: brief.Compact(notes, brief.NoteWords), Warnings: warnings[max(len(warnings)-5, 0):],
		Guidance: h.Guidance, Findings: h.Findings, Carried: carried, Left: h.Left,
	}
	if h.Oracle != nil {
		t.Frozen = h.Oracle.Files
	}
	b := Brief{Task: u.ID, Budget: window.Budget(), Trimmed: []string{}}
	var err error
	if b.named, err = s.repo.Sizes(ctx, tree, u.Files...); err != nil {
		return b, err
	}
	fits := func() bool {
		b.Text = brief.Implement(t)
		b.Tokens = budget.Overhead + budget.Tokens(b.Text)
		for _, file := range t.Files {
			b.Tokens += b.named[file] / 4
		}
		return b.Tokens <= b.Budget
	}
	if !fits() && len(t.Notes) > 0 {
		t.Notes, b.Trimmed = brief.Compact(notes, brief.ShortNoteWords), append(b.Trimmed, "notes")
	}
	if b.Tokens > b.Budget && !fits() && t.Architecture != "" {
		t.Architecture, b.Trimmed = "", append(b.Trimmed, "architecture summary")
	}
	if b.Tokens > b.Budget && !fits() && len(brief.AuthorNotes(s.feature)) > 0 {
		t.Cramped, b.Trimmed = true, append(b.Trimmed, "the spec's notes")
	}
	for b.Tokens > b.Budget && !fits() && len(t.Files) > 0 {
		largest := slices.MaxFunc(t.Files, func(x, y string) int { return cmp.Compare(b.named[x], b.named[y]) })
		t.Files, b.Trimmed = slices.DeleteFunc(t.Files, func(file string) bool { return file == largest }), append(b.Trimmed, largest)
		delete(b.named, largest)
	}
	if b.Tokens > window.Ceiling() {
		b.TooLarge = fmt.Sprintf("its brief is about %d tokens, over 90%% of the %d that the model holds; %s", b.Tokens, window, s.proposeSplit(u))
	}
	return b, nil
}

func (s *session) proposeSplit(u *work.Unit) string {
	switch judged := u.Judged(); {
	case len(u.Tasks) > 1:
		return "split it in `specvise approve --granularity fine`"
	case len(judged) > 1:
		return fmt.Sprintf("split it before %s with `specvise task split %s %s`", judged[(len(judged)+1)/2].ID, suggest.ShellWord(s.path), u.ID)
	case len(u.Requirements) == 0:
		return "give it a Covers: bullet, so that it need not carry the whole spec, or split the spec"
	}
	return "split the spec into smaller features"
}

func (s *session) notesFor(u *work.Unit) []brief.Note {
	var notes []brief.Note
	for _, done := range s.doneUnits() {
		note := brief.Note{ID: done.ID, Title: done.Title, Needed: slices.Contains(u.Needs, done)}
		if result := s.history(done).Result; result != nil {
			note.Summary, note.Files = result.Summary, result.Files
		}
		notes = append(notes, note)
	}
	return notes
}

// companions are the paths of the feature's files that a brief does not quote in full.
func (s *session) companions() []string {
	var paths []string
	for _, doc := range s.feature.Docs {
		if doc.Part == spec.CompanionPart {
			paths = append(paths, s.config.Relative(doc.Path))
		}
	}
	return paths
}
