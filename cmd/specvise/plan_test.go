//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestAnswersToThePlannerGoIntoTheSpec(t *testing.T) {
	fx := newFixture(t)
	fx.sh("mkdir f; cp " + sharedFile(t, "spec.md") + ` f
cat >planner.sh <<'END'
if grep -q 'under docs/notes'; then
	echo '{"tasks": [{"id": "T1", "title": "Write the notes", "covers": ["R1", "R2", "R3"]}]}'
else
	echo '{"questions": ["Which folder holds the notes?"]}'
fi >"$SPECVISE_REPLY"
END
git init -q; git add -A; git commit -qm Spec`)
	term := fx.open("plan f --agent-cmd 'sh planner.sh'")
	term.on("Which folder holds the notes?", "under docs/notes", enter)
	term.exits(0)
	out := fx.sh("specvise lint f --fail-on warning >&2; specvise approve f --yes; git add -A; git commit -qm Plan; specvise brief f T1")
	if !strings.Contains(out, "Which folder holds the notes? Decided: under docs/notes") {
		t.Errorf("the implementer is not told the answer:\n%s", out)
	}
}

func TestAPlanWithProblemsNeedsADecision(t *testing.T) {
	fx := newFixture(t)
	fx.sh("mkdir f; cp " + sharedFile(t, "spec.md") + ` f
cat >planner.sh <<'END'
if grep -q 'mind the third'; then more=', "R3"'; fi
echo '{"tasks": [{"id": "T1", "title": "Write the notes", "covers": ["R1", "R2"'"$more"']}]}' >"$SPECVISE_REPLY"
END
git init -q; git add -A; git commit -qm Spec`)
	const plan, problems = "plan f --force --agent-cmd 'sh planner.sh'", "The plan still has these problems."
	term := fx.open(plan)
	term.on(problems, down, down, enter)
	term.exits(1)
	fx.sh("test ! -e f/tasks.md")

	term = fx.open(plan)
	term.on(problems, down, enter)
	term.on("Why is it acceptable?", enter) // no reason is no decision
	term.on(problems, down, enter)
	term.on("Why is it acceptable?", "later", enter)
	term.exits(0)
	fx.sh("grep -q 'Accepted with problems: later' f/tasks.md")

	term = fx.open(plan)
	term.on(problems, enter)
	term.on("How should it change?", "mind the third", enter)
	term.exits(0)
	fx.sh("grep -q 'Covers: R1, R2, R3' f/tasks.md; ! grep -q Accepted f/tasks.md")
}
