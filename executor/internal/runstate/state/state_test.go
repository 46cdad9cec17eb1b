package state

import (
	"fmt"
	"strings"
	"testing"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

var (
	started  = journal.Started(1, "home", "tip", false)
	rejected = journal.Rejected(journal.Refusal{Stage: "green", Findings: []string{"it failed\nat line 3"}})
	asked    = journal.Asked([]string{"Which zone?"}, "work")
	passed   = journal.Work{Commit: "work", Base: "tip", Result: &result.Result{}}
)

type events = []journal.Event

func TestATasksLife(t *testing.T) {
	for name, c := range map[string]struct {
		kind     spec.TaskKind
		onBranch State
		events   events
		running  bool
		want     string // status, what it awaits, reason
		step     Step
		offers   string
	}{
		"new":                     {want: "todo ready", offers: "skip"},
		"at work":                 {events: events{started}, running: true, want: "running"},
		"its run was killed":      {events: events{started}, want: "todo ready", offers: "skip"},
		"refused once":            {events: events{started, rejected}, want: "todo ready", offers: "skip"},
		"interrupted is free":     {events: events{rejected, started, journal.Interrupted("")}, want: "todo ready", offers: "skip"},
		"out of attempts":         {events: events{rejected, rejected}, want: "todo ready", step: GiveUp, offers: "skip"},
		"a check that failed":     {kind: spec.VerifyTask, events: events{rejected}, want: "todo ready", step: GiveUp, offers: "skip"},
		"failed":                  {events: events{rejected, rejected, journal.Failed()}, want: "failed: it failed", step: GiveUp, offers: "retry, request changes, skip"},
		"retried":                 {events: events{rejected, rejected, journal.Failed(), journal.Retried("")}, want: "todo ready", offers: "skip"},
		"asking":                  {events: events{started, asked}, want: "waiting answer: asks: Which zone?", offers: "answer, request changes, skip"},
		"answered":                {events: events{asked, journal.Answered("UTC")}, want: "todo ready", offers: "skip"},
		"too large":               {events: events{journal.Obstructed("split it", "")}, want: "waiting retry: split it", offers: "retry, request changes, skip"},
		"paused":                  {events: events{journal.Paused(passed)}, want: "waiting accept: passed, and waits to be accepted", offers: "accept, request changes, skip"},
		"accepted":                {events: events{journal.Paused(passed), journal.Accepted()}, want: "todo ready: is accepted, and lands with the next run", step: Land, offers: "skip"},
		"killed while landing":    {events: events{journal.Passed(passed)}, want: "todo ready", step: Land, offers: "skip"},
		"its commit is gone":      {events: events{journal.Passed(passed), journal.Interrupted("")}, want: "todo ready", offers: "skip"},
		"manual":                  {kind: spec.ManualTask, want: "waiting accept: is a manual task: do it, then accept it", offers: "accept, request changes, skip"},
		"skipped":                 {events: events{asked, journal.Skipped()}, want: "skipped", offers: "retry"},
		"done":                    {onBranch: Done, events: events{journal.Skipped()}, want: "done", offers: "request changes, roll back"},
		"done, while a run is on": {onBranch: Done, running: true, want: "done"},
		"amended":                 {onBranch: Stale, want: "stale ready: changed after it landed", offers: "roll back"},
		"reverted":                {events: events{rejected, rejected, journal.Reverted()}, want: "todo ready", offers: "skip"},
	} {
		if c.onBranch == "" {
			c.onBranch = Todo
		}
		h := journal.History{}.After(c.events...)
		task := Of([]Facts{{Unit: &work.Unit{ID: "T1", Kind: c.kind}, OnBranch: c.onBranch, History: h}}, c.running)[0]
		var offers []string
		for _, m := range []Move{Accept, Answer, Retry, RequestChanges, Skip, RollBack} {
			if Offers(task.Status, task.Awaits, m, c.running) {
				offers = append(offers, m)
			}
			if Offers(task.Status, task.Awaits, m, c.running) && !Allows(task.Status, m) && (m != RequestChanges || !Allows(task.Status, Retry)) {
				t.Errorf("%s: %s is offered, but not allowed", name, m)
			}
		}
		if got, step := describe(task), Next(c.kind, h, "tip", 2); got != c.want || step != c.step || strings.Join(offers, ", ") != c.offers {
			t.Errorf("%s: %q, step %d, offers %q", name, got, step, offers)
		}
	}
}

func describe(t Task) string {
	text := strings.TrimSpace(fmt.Sprint(t.Status, " ", t.Awaits))
	if t.Ready {
		text += " ready"
	}
	return strings.TrimSuffix(text+": "+t.Reason, ": ")
}

// In each case C names B, and B either names A or merely comes after it.
func TestWhatATaskWaitsFor(t *testing.T) {
	failed, skipped := events{journal.Failed()}, events{journal.Skipped()}
	for name, c := range map[string]struct {
		a       State
		aEvents events
		isNamed bool
		want    string
		outcome Outcome
	}{
		"open":                {Todo, nil, true, "todo: needs A | todo: needs B", Unfinished},
		"done":                {Done, nil, true, "todo ready | todo: needs B", Unfinished},
		"failed":              {Todo, failed, false, "blocked: needs A, which failed | blocked: needs B, which is blocked", Failing},
		"skipped and named":   {Todo, skipped, true, "blocked: needs A, which is skipped | blocked: needs B, which is blocked", Unfinished},
		"skipped and implied": {Todo, skipped, false, "todo ready | todo: needs B", Unfinished},
	} {
		a := &work.Unit{ID: "A"}
		b := &work.Unit{ID: "B", Needs: []*work.Unit{a}}
		if c.isNamed {
			b.Named = b.Needs
		}
		last := &work.Unit{ID: "C", Needs: []*work.Unit{b}, Named: []*work.Unit{b}}
		tasks := Of([]Facts{{Unit: a, OnBranch: c.a, History: journal.History{}.After(c.aEvents...)}, {Unit: b, OnBranch: Todo}, {Unit: last, OnBranch: Todo}}, false)
		outcome := OutcomeOf([]State{tasks[0].Status, tasks[1].Status, tasks[2].Status}, 0)
		if got := describe(tasks[1]) + " | " + describe(tasks[2]); got != c.want || outcome != c.outcome {
			t.Errorf("%s: %s, %s", name, got, outcome)
		}
	}
}

func TestAHoldoutFailsARunWhoseTasksAreSettled(t *testing.T) {
	tasks := []State{Done, Skipped}
	if OutcomeOf(tasks, 0) != Complete || OutcomeOf(tasks, 1) != Failing {
		t.Errorf("%s without a false pass, %s with one", OutcomeOf(tasks, 0), OutcomeOf(tasks, 1))
	}
}

func TestTwoSignsOfTroubleGiveAdvice(t *testing.T) {
	review := journal.Rejected(journal.Refusal{Stage: "spec-review", Findings: []string{"R1 is partial"}})
	if advice, _ := Diagnose("T1", journal.History{}.After(review, review)); advice != "" {
		t.Errorf("after one sign: %s", advice)
	}
	advice, warning := Diagnose("T1", journal.History{}.After(review, review, review))
	if !strings.HasSuffix(advice, "split it") || warning != "T1 kept being refused: R1 is partial" {
		t.Errorf("%q, %q", advice, warning)
	}
}
