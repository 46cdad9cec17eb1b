//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestStartTakesAnIdeaToAFinishedRun(t *testing.T) {
	fx := newFixture(t)
	fx.sh("cp -R " + sharedFile(t, "../../../../examples/wordcount") + "/. .; git init -q; git add .; git commit -qm First; touch staged; git add staged")
	term := fx.open("start idea.md")
	term.on("The spec will be in specs/most-used-words")
	term.on("Where does each line of your notes belong?", enter)
	term.on("Which topics does the change have?", ctrlC)
	term.on("Next: specvise start specs/most-used-words")
	term.exits(130)

	term = fx.open("start")
	term.on("specs/most-used-words (to interview)", down, enter)
	term.on("Which topics does the change have?", enter)
	term.on("Who wins", "Not applicable: it only reads its input and prints", enter)
	term.on("is missing or fails", "Unchanged: a file that cannot be read exits 1", enter)
	term.on("the input are wrong", "Unchanged: an unknown flag exits 2", enter)
	term.on("the exact step that undoes it", "Unchanged: reverting the commit undoes it", enter)
	term.on("Make these changes?", enter)
	term.on("Is T1 right?", down, down, down, down, enter)
	term.on("Approve this plan?", enter)
	term.on("Commit these files?", down, enter)
	term.exits(3)

	term = fx.open("start idea.md")
	term.on("Is that the one?", enter)
	term.on("Commit these files?", enter)
	term.on(" tasks now?", enter)
	term.on("No agent program was found", enter)
	term.on("Which command?", "./agent.sh", enter)
	term.on("Then: git merge specvise/most-used-words")
	term.exits(0)

	if report := fx.sh("specvise report specs/most-used-words"); strings.Count(report, "met, independent") != 3 {
		t.Errorf("the checks in the notes did not prove their three criteria:\n%s", report)
	}
	if left := fx.sh("git status --short"); left != "A  staged" {
		t.Errorf("the commit took more or less than the feature; left: %q", left)
	}
	fx.sh("grep -q 'only the standard library' specs/most-used-words/spec.md")
}

func TestStartBringsAnAmendedFeatureUpToDate(t *testing.T) {
	fx := approvedFixture(t)
	fx.sh(`specvise run f --agent-cmd "$AGENT"; sed '/^## Constraints/i\
- **R4** The folder shall hold a fourth note.
' f/spec.md >new; mv new f/spec.md`)
	term := fx.open("start")
	term.on("f (to plan)", down, enter)
	term.on("Is T4 right?", enter)
	term.on("Commit these files?", enter)
	term.on("Build 1 task now?", down, down, enter)
	term.on("Next: specvise start f")
	term.exits(0)
}

func TestStartKeepsATitleOutOfThePath(t *testing.T) {
	fx := newFixture(t)
	fx.sh("git init -q")
	term := fx.open(`start '../../$(touch owned) for all'`)
	term.on("specs/touch-owned-for-all", enter)
	term.on("intent ../../$(touch owned) for all", ctrlC)
	term.exits(130)
}

func TestRunShowsLiveProgress(t *testing.T) {
	fx := approvedFixture(t, `ON_T2=until test -f "$WORK/go"; do sleep 0.05; done; note`)
	term := fx.open(`run f --agent-cmd "$AGENT"`)
	term.on("1 of 3 tasks · ")
	term.on("s context █░")
	fx.sh(`touch "$WORK/go"`)
	term.on("Then: git merge specvise/f")
	term.exits(0)
	if strings.Contains(term.text(), "░") {
		t.Errorf("the live lines were left on the screen:\n%s", term.text())
	}
}

func TestStartDoesNotTakeANewIdeaForAnOldFeature(t *testing.T) {
	fx := approvedFixture(t)
	fx.sh("mkdir specs; cp -R f specs/export-notes")
	term := fx.open(`start 'I want to be able to export notes'`)
	term.on(`specs/export-notes holds the feature "Notes"`, down, enter)
	term.on("specs/export-notes-2", enter)
	term.on("intent I want to be able to export notes", ctrlC)
	term.exits(130)

	term = fx.open("start specs/exprot-notes")
	term.on("I meant specs/export-notes", back)
	term.exits(3)
}

func TestStartOffersAnAgentBeforeItCallsOne(t *testing.T) {
	fx := newFixture(t)
	fx.sh(`git init -q; printf '# Dark mode\n\nNight owls squint.\n\n- follow the system\n' >idea.md`)
	const start = `start idea.md --agent-cmd 'echo called >>"$WORK/calls"; exit 1'`
	term := fx.open(start)
	term.on("Shall an agent read the repository", down, enter)
	term.on("Where does each line", ctrlC)
	term.exits(130)
	fx.sh(`test ! -e "$WORK/calls"`)

	term = fx.open(start)
	term.on("Shall an agent read the repository", enter)
	term.on("Going on without the agent")
	term.on("Where does each line", down, down, right, "e")
	term.on("Reword this line (criterion)", "'s theme", enter)
	term.on("criterion follow the system's theme", ctrlC)
	term.exits(130)
	fx.sh(`test -e "$WORK/calls"`)
}

func TestAOneFlagChangeTakesSixScreensToAnApprovedPlan(t *testing.T) {
	fx := newFixture(t)
	fx.sh(`git init -q; printf '# Quiet\n\nScripts want less.\n\n- add --quiet\n' >idea.md; git add .; git commit -qm First; cp ` + sharedFile(t, "one-flag") + `/* "$WORK"`)
	fx.env = append(fx.env, `EDITOR=sh -c 'sed "s/less output/no output/" "$1" >"$1.new" && mv "$1.new" "$1"' -`)
	term := fx.open(`start idea.md --agent-cmd 'cp "$WORK/$SPECVISE_ROLE.json" "$SPECVISE_REPLY"'`)
	term.on("Shall an agent read the repository", enter)
	term.on("Does --quiet hide warnings?", enter) // nothing is preselected, so this picks nothing
	term.on("Pick with the arrow keys", right, right, enter)
	term.on("Is each of these true of the change?", enter)
	term.on("Make these changes?", down, enter)
	term.on("+Scripts want no output")
	term.on("> Yes, save them", enter)
	term.on("1 of 1")
	term.on("> Yes, and approve the plan", enter)
	term.on("Commit these files?", ctrlC)
	term.exits(130)
	fx.sh("cd specs/quiet; test -f specvise.lock; grep -q 'Result: a warning on stderr' spec.md; grep -q 'want no output' spec.md")
}
