package interview

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/spec"
)

const briefOpening = `You are helping a person finish the spec of a feature before any code is written. Read the repository in the current
folder, and change nothing. The person decides: never answer for them.

`

func (d *draft) adviceBrief() string {
	var b strings.Builder
	b.WriteString(briefOpening + `Find what this feature, in this code base, leaves open about concurrency, failure modes, error handling and rollback.
Press on those four, and name the real tables, services and files.

`)
	d.quoteSpec(&b)
	sorting := len(d.notes.Rows()) > 0 && !d.isAnswered(notesID)
	if sorting {
		b.WriteString("## Their notes\n\n" + d.notes.Doc.All().Quote() + "\nThe same notes, in numbered pieces:\n\n")
		for i, row := range d.notes.Rows() {
			fmt.Fprintf(&b, "[%d] %s\n", i+1, row.Text)
		}
		b.WriteString(draftInstructions)
	}
	b.WriteString("## Topics\n\nList in \"topics\" those that the change itself does, and not those that it only mentions. The person confirms them.\n\n")
	for _, name := range d.bank.topicNames() {
		fmt.Fprintf(&b, "- %s: %s\n", name, d.bank.says(name))
	}
	b.WriteString(questionInstructions)
	for _, q := range d.bank.Questions {
		if slices.Contains(d.lenses, q.Lens) && !d.isAnswered(q.ID) {
			fmt.Fprintf(&b, "- %s (%s): %s\n", q.ID, q.condition(), q.Text)
		}
	}
	b.WriteString("\nReply with one JSON object:\n\n{")
	if sorting {
		b.WriteString(`"draft": [{"kind": "requirement", "text": "one sentence", "from": [3, 4]}],` + "\n ")
	}
	b.WriteString(`"topics": ["database"],
 "reworded": {"the id of a question above": {"text": "the question", "when": "the situation", "answers": ["...", "..."]}},
 "questions": [{"lens": "concurrency|failure|errors|rollback", "title": "three or four words", "text": "the question",
  "when": "the situation", "answers": ["Retry 3 times, 1 s apart", "..."]}]}
`)
	return b.String()
}

const draftInstructions = `
## The draft

Turn the notes into the rows of a spec that a staff engineer would approve, in reading order. Each row is one whole, plain
sentence that a test or a reviewer could decide. "from" lists the pieces that it is made from. Keep every number, flag,
path and name of those pieces, and put code in backticks. Decide nothing that the notes leave open, and add no feature.
A piece that no row carries is kept word for word under "Notes". The kinds of row:

- title: what the feature is called, in a few words.
- intent: who needs this, and why. Two or three rows at most.
- requirement: one thing that it must do. Few and whole is better than many and small. Name the file that changes, if you know it.
- criterion: a case or an example of the requirement above it.
- check: a shell command from the notes that proves the requirement above it. The text is the command alone.
  What a person must check by hand is a criterion.
- constraint: holds for all of the work. protect: a constraint that names paths that nobody may touch.
- out-of-scope: not to be built. open: a question that the notes leave open.
- drop: chatter that says nothing about the feature. The person confirms it.

`

const questionInstructions = `
## Questions

These are asked when their condition holds. In "reworded", put each one that your topics raise in this feature's own
words. Where the notes settle one already, or it does not fit, turn it to the nearest thing that is really open in the same
lens. Ask what happens, in one or two short sentences, and never a question that takes yes or no. "when" is
the situation as a lower-case clause, with no colon; the answer is written after it, as in "Two tills sell the last
ticket at once: the second gets 409." The question itself is not written, so each answer must make sense after "when"
alone. Give two to four answers to choose from, each short, with real numbers and no colon, none at odds with the notes,
and first the one that the notes or the code suggest. Add a question of your own only for a real risk that none of these
covers, and at most three. If the topics are only among cli, ui, http and money, the person may rule out the questions
marked "always" on one screen, so put whatever is really open for such a change into questions of your own.

`

// condition says when a question is asked.
func (q lensQuestion) condition() string {
	var parts []string
	if q.Topic != "" {
		parts = append(parts, q.Topic)
	}
	if len(q.With) > 0 {
		parts = append(parts, "with "+strings.Join(q.With, " or "))
	}
	if len(q.Unless) > 0 {
		parts = append(parts, "unless "+strings.Join(q.Unless, " or "))
	}
	if len(parts) == 0 {
		return "always"
	}
	return strings.Join(parts, ", ")
}

func (d *draft) challengeBrief(answered []lensQuestion) string {
	var b strings.Builder
	b.WriteString(briefOpening + `They have answered the questions below, or confirmed that they do not apply, and that is in the spec. Push back on an answer only if it would lead
to wrong work: it dodges its question, contradicts another part of the spec, or cannot be true of this code. Say why in one
or two sentences that name the evidence. Most answers need nothing, and an empty list is a good reply.

`)
	d.quoteSpec(&b)
	b.WriteString("## The questions\n\n")
	for _, q := range answered {
		fmt.Fprintf(&b, "- %s: %s\n", q.ID, d.wordingOf(q).Text)
	}
	b.WriteString(`
Reply with one JSON object, with at most four challenges. Each of "answers" would replace theirs, after the same situation:

{"challenges": [{"id": "the id of a question above", "problem": "why the answer will not do", "answers": ["a better one"]}]}
`)
	return b.String()
}

func (d *draft) quoteSpec(b *strings.Builder) {
	for _, doc := range d.feature.Docs {
		if doc.Part == spec.SpecPart {
			b.WriteString("## The spec so far\n\n" + doc.All().Quote() + "\n")
		}
	}
}
