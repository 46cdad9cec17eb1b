//go:build unix

package main

import (
	"strings"
	"testing"
)

// openBoard shows the tasks of the notes feature, with the scripted agent chosen.
func (fx *fixture) openBoard() *terminal {
	fx.Helper()
	term := fx.open("")
	term.on("f to run", enter)
	term.on("T1 Write the first note", "g")
	term.on("A shell command that I will type", enter)
	term.on("Which command?", `eval "$AGENT"`, enter)
	term.on("Until you quit, the agent is")
	return term
}

func TestBoardSteersARun(t *testing.T) {
	fx := approvedFixture(t, `ON_T3=if grep -q 'in blue' "$brief"; then note; else reply '{"questions": ["Which colour?"]}'; fi`)
	term := fx.openBoard()
	term.on("R run, pausing", "R")
	term.on("2 waiting for you")
	term.on("first note waiting: accept")
	term.on("check test -f T1.txt", tab, tab)
	term.on("+note of T1", "c")
	term.on("What should change in T1?", "say it twice", enter)
	term.on("first note ready", "ff")
	term.on("[blocked] waiting")
	term.on("> T2 Write the second note", "f", tab, tab)
	term.on("Which colour?")
	term.on("w answer", "w")
	term.on("Your answer to T3:", "in blue", enter)
	term.on("No task is waiting", "f")
	term.on("[all]", "R")
	term.on("2 waiting for you")
	fx.sh(`grep -q 'say it twice' "$WORK/briefs/T1-implement-2"`)

	term.on("> T1 Write the first note waiting: accept", "a")
	term.on("first note done independent", down, down)
	term.on("> T3 Write the third note waiting: accept", "x")
	term.on("Reject T3", "y")
	term.on("third note skipped", "t")
	term.on("third note ready", "r")
	term.on("The run of f is finished. Next: git merge specvise/f")
	term.on("third note done", "kku")
	term.on("Revert T1 and the tasks that build on it?", "y")
	term.on("Rolled back")
	term.on("1/3", "q")
	term.exits(0)
	if files := fx.sh("git ls-tree --name-only specvise/f"); files != "T3.txt\nf" {
		t.Errorf("the branch holds %q", files)
	}
}

func TestBoardFollowsAndStopsARunFromElsewhere(t *testing.T) {
	fx := approvedFixture(t, `ON_T1=printf 'busy \033]0;owned\007 now\n'; sleep 600`)
	run := fx.open(`run f --agent-cmd "$AGENT"`)
	run.on("T1 | busy")
	term := fx.open("")
	term.on("f running", enter)
	term.on("T1 | busy", "s")
	run.exits(130)
	term.on("f to run", "q")
	term.exits(0)
	if strings.Contains(term.written(), "\x1b]0;owned") {
		t.Error("an agent's escape sequence reached the terminal")
	}
}

func TestBoardAsksBeforeItEndsItsOwnRun(t *testing.T) {
	fx := approvedFixture(t, `ON_T1=echo busy; sleep 600`)
	term := fx.openBoard()
	term.on("r run", "r")
	term.on("T1 | busy", "q")
	term.on("Stop the run and quit?", "y")
	term.exits(0)
	fx.sh(`specvise status f --format json | grep -q '"running": false'`)
}

func TestBoardEditsAndRefines(t *testing.T) {
	const plan = `{"tasks": [{"id": "T1", "title": "Write all the notes", "covers": ["R1", "R2", "R3"]}]}`
	fx := approvedFixture(t, "ON_PLAN=reply '"+plan+"'", `EDITOR=sh -c 'case $1 in *.md) echo "- Sharing." ;; *) echo "atempts: 2" ;; esac >>"$1"' -`)
	term := fx.openBoard()
	term.on("p refine plan", "p")
	term.on("How should the plan change?", "make it one task", enter)
	term.on("Make these changes?", enter)
	term.on("> T1 Write all the notes")
	term.on("r review and approve", "e")
	fx.sh(`until grep -q Sharing f/spec.md; do sleep 0.05; done`)
	term.on("r review and approve", "r")
	term.on("Is T1 right?", enter)
	term.on("Commit these files?", enter)
	term.on("f to run", "o")
	term.on(".specvise.yaml:1")
	term.on("Back to the board", enter)
	term.on("q quit", "q")
	term.exits(0)
}

func TestBoardKeepsItsRunThroughAnInterruptedEditor(t *testing.T) {
	fx := approvedFixture(t, `ON_T1=echo busy; until test -f "$WORK/go"; do sleep 0.05; done; note`, "EDITOR=echo editing; exec sleep 600 #")
	term := fx.openBoard()
	term.on("r run", "r")
	term.on("T1 | busy", "e")
	term.on("editing", ctrlC)
	term.on("s stop")
	fx.sh(`touch "$WORK/go"`)
	term.on("The run of f is finished", down)
	term.on("To take it: git merge specvise/f", "q")
	term.exits(0)
	if next := fx.sh("git merge -q specvise/f; specvise status f"); strings.Contains(next, "git merge") {
		t.Errorf("a merge is offered that was made already:\n%s", next)
	}
}
