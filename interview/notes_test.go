package interview

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/text/notes"
	"example.com/specvise/spec"
)

const stopWords = `# Stop words

When I count the words in my notes, most of the result is filler.

The list has one entry per row. Without the flag nothing should change.

Add a --stop flag:
- upper and lower case count as the same

Not doing: a built-in list

## Rollback
- Revert the commit, since no file format changes

Protect: internal/token, it is generated.
Test: go test ./count

Open: should a missing list be an error?
`

func TestSortedNotesBecomeTheSpec(t *testing.T) {
	s := openWithNotes(t, filepath.Join(t.TempDir(), "f"), stopWords)
	give(t, s, notesID, asked(t, s, notesID).Choices[0])
	wantInSpec(t, s,
		"# Stop words\n\n## Intent\nWhen I count the words in my notes, most of the result is filler.\n",
		"- **R1** Add a --stop flag.\n  - **R1.1** Upper and lower case count as the same.\n  - Check: `go test ./count`\n",
		"it is generated.\n  - Protect: `internal/token`\n",
		"## Rollback\n- **R2** Revert the commit",
		"## Out of scope\n- A built-in list.\n\n## Open questions\n- Should a missing list be an error?\n\n## Notes\n> The list has one entry per row. Without the flag",
	)
	if open := strings.Join(ids(s), " "); strings.Contains(open, "rollback.undo") || strings.Contains(open, exampleFamily) || !strings.HasPrefix(open, topicsID) {
		t.Errorf("open: %s", open)
	}

	give(t, s, "open.Should-a-missing-list-be-an", "Defer: Ana")
	wantInSpec(t, s, "- Should a missing list be an error? (Deferred: Ana.)\n")
	give(t, s, "open.Should-a-missing-list-be-an", "A missing list is an error, with exit status 2")
	wantInSpec(t, s, "**C2** Should a missing list be an error? A missing list is an error, with exit status 2.\n", "list.\n\n## Notes")
}

func TestChecksAndCodeKeepTheirForm(t *testing.T) {
	s := openWithNotes(t, filepath.Join(t.TempDir(), "sorting"), "Misc thoughts\n\n```go\nfunc Sort()\n```\n\nTest: `make unit` and `make lint`.\n")
	if err := s.Answer(notesID, "requirement: Sort by name\ncheck: npm test covers the rest"); err == nil {
		t.Error("a sentence was taken as a command")
	}
	give(t, s, notesID, strings.Replace(asked(t, s, notesID).Choices[0], "title:", "drop:", 1))
	wantInSpec(t, s, "# Sorting\n", "declares.\n  ```go\n  func Sort()\n  ```\n  - Check: `make unit`\n  - Check: `make lint`\n")
}

func TestNotesThatNobodySortedAreKept(t *testing.T) {
	s := openWithNotes(t, filepath.Join(t.TempDir(), "f"), stopWords)
	if choices := asked(t, s, scopeID).Choices; len(choices) != 1 || choices[0] != "a built-in list" {
		t.Errorf("offered as out of scope: %q", choices)
	}
	give(t, s, intentID, "Writers see the words that matter", requirementsID, "Leave out the words of a list")
	for !s.IsComplete() {
		for _, q := range s.Questions() {
			if !q.Optional {
				give(t, s, q.ID, q.Choices[len(q.Choices)-1])
			}
		}
	}
	save(t, s)
	wantInSpec(t, s, "> Add a --stop flag:\n> - upper and lower case count as the same\n", "> Test: go test ./count\n")
	for _, row := range s.notes.Rows() {
		if !s.draft.holds(row.Text) {
			t.Errorf("lost: %q", row.Text)
		}
	}
}

// Each @ becomes a word that occurs nowhere else.
var noteLines = []string{
	"", "", "# @", "## @ @", "### Non-goals", "## Rollback", "## Future @", "@", "@ @ @.", "@ should @. Then @ @.", "- @ @", "  - @", "* @ quickly", "1. @ @",
	"- [ ] @", "- [x] **T1** @", "- **R7** @ shall @", "• @", "Add a @ flag:", "Open: @?", "Not doing: @, @", "Test: go test ./@", "Don't touch @/@",
	"```", "~~~", "    @ = @", "```go\nfunc @()\n```", "? @", "> @ @", "| @ | @ |", "|---|---|", "<!-- @ -->", "<!-- @", "<div>@</div>", "---", "===", "[@]: http://example.com/@",
	"@: @", "[10:32] ana: @ @", "TBD @", "Check: `@ @`", "- Not applicable: @", "`@", "\t@", "@ 日本語。", "Covers: @", "- Defer: @",
}

func TestEveryLineOfAnyNotesIsInTheSpecOrWasDropped(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 2))
		var text strings.Builder
		var words []string
		for range 1 + random.IntN(14) {
			line := noteLines[random.IntN(len(noteLines))]
			for strings.Contains(line, "@") {
				words = append(words, fmt.Sprintf("zq%dx", len(words)))
				line = strings.Replace(line, "@", words[len(words)-1], 1)
			}
			text.WriteString(line + "\n")
		}
		dir := filepath.Join(t.TempDir(), "f")
		s := openWithNotes(t, dir, text.String())
		sorting, dropped := sortAtRandom(random, s.draft.proposedRows())
		if s.Answer(notesID, sorting) != nil { // such as a protected path that is none
			dropped = ""
			if len(s.notes.Pieces) > 0 {
				give(t, s, notesID, strings.TrimPrefix(s.draft.notesQuestion().Choices[0], "\n"))
			}
		}
		written := strings.ToLower(s.draft.feature.Spec.Text)
		for _, word := range words {
			if !strings.Contains(written, word) && !strings.Contains(dropped, word) {
				t.Fatalf("seed %d lost %s of:\n%s\nsorted as:\n%s\ninto:\n%s", seed, word, &text, sorting, written)
			}
		}
		if f := s.draft.feature; len(f.Tasks) > 0 || f.Dialect != spec.Native {
			t.Fatalf("seed %d: the notes were read as structure:\n%s", seed, written)
		}
	}
}

func sortAtRandom(random *rand.Rand, rows []notes.Row) (sorting, dropped string) {
	for _, row := range rows {
		switch random.IntN(4) {
		case 0:
			row.Kind = notes.Kinds()[random.IntN(len(notes.Kinds()))]
		case 1:
			continue
		}
		sorting += row.String() + "\n"
		if row.Kind == notes.Drop {
			dropped += row.Text
		}
	}
	return sorting, dropped
}

func TestAnAgentsDraftCannotLoseANote(t *testing.T) {
	s := openWithNotes(t, filepath.Join(t.TempDir(), "f"), "# Export\n\n- stop after 500 rows\n- write to out/report.csv\n- lol ok\n- quote commas\n")
	row := func(kind notes.Kind, text string, from ...int) draftedRow {
		return draftedRow{notes.Row{Kind: kind, Text: text}, from}
	}
	s.progress.Advice = s.draft.adviceFrom(reply{Draft: []draftedRow{
		row(notes.Requirement, "The export holds at most 500 rows.", 2, 99),
		row(notes.Requirement, "The export is written to a file.", 3),
		row(notes.Drop, "", 4),
		row(notes.Heading, "Rollback"),
		row(notes.Requirement, "Reverting the commit removes the command."),
	}})
	if err := s.replayAndStore(); err != nil {
		t.Fatal(err)
	}
	proposed := asked(t, s, notesID).Choices[0]
	if !strings.HasSuffix(proposed, "note: write to out/report.csv\ndrop: lol ok\nnote: quote commas") {
		t.Errorf("proposed:\n%s", proposed)
	}
	give(t, s, notesID, proposed)
	wantInSpec(t, s, "## Notes\n> - write to out/report.csv\n>\n> - quote commas\n")
	asked(t, s, "rollback.undo")
}
