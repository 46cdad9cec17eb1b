//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestInterviewFromAnEmptyFolder(t *testing.T) {
	fx := newFixture(t)
	term := fx.open("interview specs/link-expiry")
	term.on(`What is "Link expiry" for?`, "A leaked link is not a leak for ever", enter)
	term.on("What must it do?", "Expire links quickly", enter)
	term.on(`Not taken: "quickly" has no measure`, strings.Repeat("\x7f", 20), "When a link is a day old, the server shall refuse it", enter)
	term.on("Which topics does the change have?", right, enter)
	term.on("What would prove R1?", "Check: go test ./links", enter)
	term.pick("How long will this live")

	// Going back offers the earlier answer, and another can be picked.
	term.on("Which files must no task touch?", back)
	term.on("As before: This is an experiment", down, down, enter)
	term.on("Which files must no task touch?", down, down, enter)

	// Neither Ctrl-C nor kill -9 loses an answer.
	term.on("What might an eager agent add", ctrlC)
	term.exits(130)
	term = fx.open("interview specs/link-expiry")
	term.on("Question 7 of 13", down, down, enter)
	// Typing at a menu starts an answer, and letters that arrive together are not taken for the key that they spell.
	term.on("change the same record", "delete", " the row and back it ", "up", enter)
	term.pick("half of a change")
	term.on("down or slow")
	if err := term.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	term.exits(-1)

	term = fx.open("interview specs/link-expiry")
	term.pick("down or slow")
	term.pick("dies halfway")
	term.pick("missing, malformed")
	term.pick("the exact step that undoes it")
	term.on("+## Rollback")
	term.on("Make these changes?", enter)
	term.exits(0)

	fx.sh("specvise lint --fail-on info specs/link-expiry; grep -q 'a tool for our own team' specs/link-expiry/spec.md")
	fx.sh("grep -q 'at once: delete the row and back it up' specs/link-expiry/spec.md")
	fx.sh("specvise plan specs/link-expiry")
	if out := fx.sh("specvise lint specs/link-expiry --format json"); !strings.Contains(out, `"covered": 1,`) || !strings.Contains(out, `"lenses": 1,`) {
		t.Errorf("not every lens answer is covered by a task:\n%s", out)
	}
}

func TestInterviewKeepsAnEditMadeMeanwhile(t *testing.T) {
	fx := newFixture(t)
	fx.sh(`mkdir f; sed '/^## Rollback/,$d' "` + sharedFile(t, "spec.md") + `" >f/spec.md`)
	term := fx.open("interview f")
	term.on("Which topics does the change have?", right, enter)
	term.on("the exact step that undoes it")
	fx.sh(`printf '## Out of scope\n- Sharing.\n' >>f/spec.md`)
	term.pick("the exact step that undoes it")
	term.on("+## Rollback")
	term.on("Make these changes?", enter)
	term.exits(0)
	fx.sh("grep -q Sharing f/spec.md; grep -q '^## Rollback' f/spec.md")
}
