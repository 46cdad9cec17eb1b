//go:build unix

package main

import (
	"strconv"
	"strings"
	"testing"
)

func TestStartTakesAnIdeaToAFinishedRun(t *testing.T) {
	d := newDesk(t)
	d.sh("cp -R " + sharedFile(t, "../../../../examples/wordcount") + "/. .; git init -q; git add .; git commit -qm First; touch staged; git add staged")
	term := d.open("start idea.md")
	term.on("specs/most-used-words", enter)
	term.on("Step 1 of 5: Interview")
	for n := 1; n <= 8; n++ {
		term.pick("Question " + strconv.Itoa(n) + " of")
	}
	term.on("Question 9 of", ctrlC)
	term.on("Next: specvise start specs/most-used-words")
	term.exits(130)

	term = d.open("start specs/most-used-words")
	term.on("Interview me for it", enter)
	for n := 9; n <= 13; n++ {
		term.pick("Question " + strconv.Itoa(n) + " of")
	}
	term.on("Is T1 right?", down, down, down, down, enter)
	term.on("Approve this plan?", enter)
	term.on("Commit these files?", down, enter)
	term.exits(3)

	term = d.open("start idea.md")
	term.on("Is that the one?", enter)
	term.on("Commit these files?", enter)
	term.on(" tasks now?", enter)
	term.on("No agent program was found", enter)
	term.on("Which command?", "./agent.sh", enter)
	term.on("Then: git merge specvise/most-used-words")
	term.exits(0)

	if report := d.sh("specvise report specs/most-used-words"); strings.Count(report, "met, independent") != 3 {
		t.Errorf("the checks in the notes did not prove their three criteria:\n%s", report)
	}
	if left := d.sh("git status --short"); left != "A  staged" {
		t.Errorf("the commit took more or less than the feature; left: %q", left)
	}
	d.sh("grep -q 'only the standard library' specs/most-used-words/spec.md")
}

func TestStartBringsAnAmendedFeatureUpToDate(t *testing.T) {
	d := notesDesk(t)
	d.sh(`specvise run f --agent-cmd "$AGENT"; sed '/^## Constraints/i\
- **R4** The folder shall hold a fourth note.
' f/spec.md >new; mv new f/spec.md`)
	term := d.open("start")
	term.on("f (to plan)", down, enter)
	term.on("Is T4 right?", enter)
	term.on("Approve this plan?", enter)
	term.on("Commit these files?", enter)
	term.on("Build 1 task now?", down, down, enter)
	term.on("Next: specvise start f")
	term.exits(0)
}

func TestStartKeepsATitleOutOfThePath(t *testing.T) {
	d := newDesk(t)
	d.sh("git init -q")
	term := d.open(`start '../../$(touch owned) for all'`)
	term.on("specs/touch-owned-for-all", enter)
	term.on("> ../../$(touch owned) for all", ctrlC)
	term.exits(130)
}

func TestRunShowsLiveProgress(t *testing.T) {
	d := notesDesk(t, `ON_T2=until test -f "$WORK/go"; do sleep 0.05; done; note`)
	term := d.open(`run f --agent-cmd "$AGENT"`)
	term.on("1 of 3 tasks · ")
	term.on("s context █░")
	d.sh(`touch "$WORK/go"`)
	term.on("Then: git merge specvise/f")
	term.exits(0)
	if strings.Contains(term.text(), "░") {
		t.Errorf("the live lines were left on the screen:\n%s", term.text())
	}
}

func TestStartDoesNotTakeANewIdeaForAnOldFeature(t *testing.T) {
	d := notesDesk(t)
	d.sh("mkdir specs; cp -R f specs/export-notes")
	term := d.open(`start 'I want to be able to export notes'`)
	term.on(`specs/export-notes holds the feature "Notes"`, down, enter)
	term.on("specs/export-notes-2", enter)
	term.on("> I want to be able to export notes", ctrlC)
	term.exits(130)

	term = d.open("start specs/exprot-notes")
	term.on("I meant specs/export-notes", back)
	term.exits(3)
}
