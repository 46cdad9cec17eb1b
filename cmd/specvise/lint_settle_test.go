//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestAReviewsFindingsAreSettledOneByOne(t *testing.T) {
	fx := newFixture(t)
	fx.sh("mkdir f; cp " + sharedFile(t, "spec.md") + ` f; git init -q; git add -A; git commit -qm Spec
cat >"$WORK/reply.json" <<'END'
{"findings": [
  {"kind": "gap", "problem": "No length is set", "question": "How long may a note be?", "quotes": [{"path": "f/spec.md", "text": "hold a first note"}]},
  {"kind": "gap", "problem": "No name is set", "question": "What is it called?", "quotes": [{"path": "f/spec.md", "text": "hold a second note"}]},
  {"kind": "gap", "problem": "No reader is set", "question": "Who reads it?", "quotes": [{"path": "f/spec.md", "text": "hold a third note"}]}
]}
END`)
	const lint, menu = `lint f --agent-cmd 'cp "$WORK/reply.json" "$SPECVISE_REPLY"'`, " Settle it now? > Answer the question"
	term := fx.open(lint)
	term.on("How long may a note be?"+menu, enter)
	term.on("enter done", "short", enter)
	term.on("says too little") // so it is asked again
	term.on("How long may a note be?"+menu, enter)
	term.on("enter done", "A note has at most 80 characters", enter)
	term.on("What is it called?"+menu, down, down, enter)
	term.on("Why is it no defect?", "any name will do", enter)
	term.on("Who reads it?"+menu, down, down, down, enter)
	term.exits(0)
	fx.sh(`grep -q 'C2.* A note has at most 80 characters' f/spec.md; grep -q 'specvise-ignore review/gap: any name will do' f/spec.md`)

	// Only the one that was left still stands.
	fx.sh(`specvise interview f --questions >"$WORK/open"; grep -q 'Who reads it' "$WORK/open"; ! grep -q -e 'How long' -e 'What is it called' "$WORK/open"`)

	// An approval offers to settle it too, before it shows any task.
	fx.sh("specvise plan f")
	term = fx.open(strings.Replace(lint, "lint", "approve", 1))
	term.on("Who reads it?"+menu, enter)
	term.on("enter done", "Only the owner of the folder reads it", enter)
	term.on("Is T1 right?")
	fx.sh(`grep -q 'C3.* Only the owner' f/spec.md`)
}
