package interview

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
)

func withRequirement(t *testing.T, text string) *Session {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, "spec.md", "---\nspecvise: 1\n---\n# A\n## Intent\nClerks need it.\n## Requirements\n- **R1** "+text+"\n")
	return open(t, dir)
}

func TestAnAnswerIsWrittenInThePersonsWords(t *testing.T) {
	const situation = "Two callers change the same record at once"
	for answer, want := range map[string]string{
		"409":                                    situation + ": 409.",
		"mutex":                                  situation + ": mutex.",
		"Row lock on the order":                  situation + ": row lock on the order.",
		"The second gets 409":                    situation + ": the second gets 409.",
		"If two clerks save, the later one wins": "If two clerks save, the later one wins.",
		"If it is stale, answer 409":             situation + ": if it is stale, answer 409.",
		"When they clash, the store shall undo all of it": situation + ": when they clash, the store shall undo all of it.",
		"Stale version: answer 409":                       "Stale version: answer 409.",
		"No; the second gets 409":                         situation + ": the second gets 409.",
		"len() is read under a mutex":                     situation + ": len() is read under a mutex.",
		"Decided: the Tuesday rule":                       situation + ". Decided: the Tuesday rule.",
		"Answer 409. Check: `go test ./race`":             situation + ": answer 409.\n  - Check: `go test ./race`",
		"Answer 409\nCheck: go test ./race":               situation + ": answer 409.\n  - Check: `go test ./race`",
		"后写入的请求覆盖先写入的请求":                                  situation + ": 后写入的请求覆盖先写入的请求.",
	} {
		s := withRequirement(t, "The server shall store an order in the database.")
		give(t, s, "concurrency.overlap", answer)
		wantInSpec(t, s, "## Concurrency\n- **R2** "+want+"\n")
	}
}

func TestOneWordAnswersEveryCoreQuestion(t *testing.T) {
	s := withRequirement(t, "It shall greet the visitor.")
	give(t, s, "concurrency.overlap", "mutex", "failure.dependency", "503", "errors.input", "400", "rollback.undo", "revert")
	wantInSpec(t, s, "The input is not valid: 400.")
}

func TestASecondAnswerReplacesTheFirstOrIsRefused(t *testing.T) {
	s := withRequirement(t, "The server shall store an order in the database.")
	give(t, s, "concurrency.overlap", "Answer 409", "errors.input", "When the total is negative, the server shall answer 400", "concurrency.overlap", "Last write wins")
	wantInSpec(t, s, "**R2** Two callers change the same record at once: last write wins.\n\n## Error")
	save(t, s)

	s = open(t, s.Path())
	give(t, s, "concurrency.overlap", "Last write wins", intentID, "Clerks need it")
	if s.HasUnsaved() {
		t.Error("the same answers changed the spec")
	}
	give(t, s, "concurrency.overlap", "A row lock orders them")
	wantInSpec(t, s, "**R2** Two callers change the same record at once: a row lock orders them.\n\n## Error")
	for id, answer := range map[string]string{"errors.input": "Answer 422", intentID: "Managers need a report", "example.R9": "A total of 3 is stored"} {
		if _, refused := errors.AsType[*Refusal](s.Answer(id, answer)); !refused {
			t.Errorf("%s was not refused", id)
		}
	}
}

func TestADeferralKeepsTheLensOpenUntilItIsAnswered(t *testing.T) {
	s := withRequirement(t, "The command shall print a total on stdout.")
	give(t, s, "rollback.undo", "Defer: Ana, on Monday")
	wantInSpec(t, s, "## Rollback\nDefer: Ana, on Monday (the release has to be undone).\n")
	save(t, s)

	s = open(t, s.Path())
	if q := asked(t, s, "rollback.undo"); q.Optional || !strings.Contains(q.Because, "Ana") {
		t.Errorf("asked as %+v", q)
	}
	give(t, s, "rollback.undo", "revert")
	wantInSpec(t, s, "## Rollback\n- **R2** The release has to be undone: revert.\n")
}

func TestAReasonIsKeptBesideTheOtherAnswers(t *testing.T) {
	s := withRequirement(t, "The migration shall copy each address.")
	give(t, s, topicsID, "migration", "errors.input", "Answer 400", "errors.bad-row", "n/a, since no row is converted")
	wantInSpec(t, s, ": answer 400.\n\nRuled out (the migration meets a row that it cannot convert or fill): no row is converted.\n")
}

func TestTopicsAreProposedFromWhatTheChangeDoes(t *testing.T) {
	for text, want := range map[string]string{
		"The migration shall backfill the new column.":           "database, migration",
		"There is no migration or queue.":                        "none",
		"A migration is not needed.":                             "none",
		"No pager is used, and the webhook is handled.":          "queue",
		"It is off until the flag is set.":                       "none",
		"`POST /orders` shall answer with the cached total.":     "cache, http",
		"Read only. `--wide` adds a column to the printed table": "cli",
	} {
		if got := asked(t, withRequirement(t, text), topicsID).Choices[0]; got != want {
			t.Errorf("%q: proposed %s, want %s", text, got, want)
		}
	}
}

func TestConfirmedTopicsRaiseEveryFollowUp(t *testing.T) {
	s := withRequirement(t, "The migration shall backfill what the webhook worker stores.")
	if q := asked(t, s, "concurrency.redelivery"); !q.Optional {
		t.Error("a second follow-up is required before the topics are confirmed")
	}
	give(t, s, topicsID, "database migration, queue")
	for _, id := range []string{"concurrency.redelivery", "concurrency.migration-traffic", "failure.partial-migration", "failure.poison"} {
		if asked(t, s, id).Optional {
			t.Errorf("%s is optional", id)
		}
	}
	give(t, s, topicsID, "cli")
	if got := ids(s); slices.Contains(got, "failure.poison") {
		t.Errorf("open: %v", got)
	}
	if err := s.Answer(topicsID, "databse"); err == nil || !strings.Contains(err.Error(), "did you mean database") {
		t.Errorf("a slip gives %v", err)
	}
}

// agreeable takes the first choice, and notes the totals that it was told.
type agreeable struct {
	asked  int
	totals []int
}

func (a *agreeable) Ask(_ context.Context, p Prompt) (string, error) {
	a.asked++
	if p.Number != a.asked {
		return "", errors.New("misnumbered: " + p.ID)
	}
	if !p.MayGrow {
		a.totals = append(a.totals, p.Total)
	}
	return append(p.Choices, "none")[0], nil
}

func TestTheAnnouncedNumberOfQuestionsIsTrue(t *testing.T) {
	for text, most := range map[string]int{
		"# Wide\n\nClerks miss the notes.\n\n- `--wide` prints the notes on stdout\n":                                              6,
		"# Sync\n\nOrders are late.\n\n- a webhook worker stores each payment\n- migration: backfill paid_at\n\nKeep it simple.\n": 25,
	} {
		s, asker := openWithNotes(t, t.TempDir(), text), &agreeable{}
		if err := s.Conduct(t.Context(), asker, nil); err != nil {
			t.Fatal(err)
		}
		if !s.IsComplete() || asker.asked > most || slices.ContainsFunc(asker.totals, func(total int) bool { return total != asker.asked }) {
			t.Errorf("asked %d questions after announcing %v; open: %v", asker.asked, asker.totals, ids(s))
		}
	}
}

func TestAVagueSentenceIsRetypedWhole(t *testing.T) {
	s := withRequirement(t, "The export should be fast.")
	q := s.Questions()[slices.IndexFunc(s.Questions(), Question.IsAboutWording)]
	if len(q.Choices) > 0 || s.Answer(q.ID, "under 5 s for 50,000 rows") == nil {
		t.Errorf("a part of a sentence is offered or taken: %q\n%s", q.Choices, s.draft.feature.Spec.Text)
	}
	give(t, s, q.ID, "The export takes at most 2 s.")
	wantInSpec(t, s, "**R1** The export takes at most 2 s.\n")
}

func TestAShortAnswerDoesNotSettleSeveralRisks(t *testing.T) {
	s := withRequirement(t, "On startup the app shall add the column cents to the database, backfill it, and drop the column amount.")
	answers := map[string]string{}
	for _, q := range s.Questions() {
		if q.Lens != otherLens {
			answers[q.ID] = "retry"
		}
	}
	if refusals, err := s.AnswerAll(answers); err != nil || len(refusals) != len(answers)-1 || s.IsComplete() {
		t.Errorf("%d of %d refused, and %v", len(refusals), len(answers), err)
	}
}

func TestNoFactIsProposedOffline(t *testing.T) {
	s := withRequirement(t, "When --force is given, the backup command shall overwrite the existing backup file.")
	give(t, s, topicsID, asked(t, s, topicsID).Choices[0])
	if got := ids(s); slices.Contains(got, lensesID) || !slices.Contains(got, "rollback.undo") {
		t.Errorf("open: %v", got)
	}
}
