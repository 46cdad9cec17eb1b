package interview_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/specvise/interview"
)

// An answer is linted as it is given, and reaches the spec only when the changes are saved.
func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	session, err := interview.Open(filepath.Join(dir, "link-expiry"), "")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("first question:", session.Questions()[0].ID)
	refusals, err := session.AnswerAll(map[string]string{
		"intent":             "A leaked link is not a leak for ever",
		"failure.dependency": "Give up after 2 s and answer 503",
		"rollback.undo":      "TBD",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("refused:", refusals)

	changes, err := session.Changes()
	if err == nil {
		err = session.Save(changes)
	}
	if err != nil {
		log.Fatal(err)
	}
	text, _ := os.ReadFile(changes[0].Path)
	fmt.Printf("complete: %t\n%s", session.IsComplete(), text)
	_ = os.RemoveAll(dir)
	// Output:
	// first question: intent
	// refused: [rollback.undo: "TBD" names no outcome; say what happens, with a status, a number, a mechanism or an action; or write "Decided: TEXT" to insist, or "Defer: WHO" to leave it open]
	// complete: false
	// ---
	// specvise: 1
	// ---
	// # Link expiry
	//
	// ## Intent
	// A leaked link is not a leak for ever.
	//
	// ## Failure modes
	// - **R1** A dependency fails: give up after 2 s and answer 503.
}
