package interview

import (
	"slices"

	"example.com/specvise/internal/text/sentence"
)

const bugTopic = "bug"

// bugQuestions are what a bug report is asked. Each answer is written after its lead, as a row of that kind is.
var bugQuestions = []struct {
	id, text, because, lead string
	write                   func(d *draft, text string) error
}{
	{
		"bug.reproduction", "Which steps show the fault, and what should they give?", "a test of these steps proves the fix",
		"A test reproduces the fault, and passes after the fix: ", (*draft).addPlainRequirement,
	},
	{
		"bug.cause", "What causes it, if you know?", "a builder who is not told may only hide the symptom",
		"Fix the cause, and not only the symptom: ", (*draft).addPlainConstraint,
	},
	{
		"bug.unchanged", "What must the fix not change?", "the nearest fix often breaks a neighbour",
		"The fix leaves this as it is: ", (*draft).addPlainConstraint,
	},
	{
		"bug.repair", "Has the fault left wrong data behind? Say how that is put right.", "fixing the code does not fix what it wrote",
		"What the fault left behind is put right: ", (*draft).addPlainRequirement,
	},
}

func (t topics) isBug() bool { return slices.Contains(t.names, bugTopic) }

func (d *draft) bugReportQuestions() (questions []question) {
	for _, q := range bugQuestions {
		choices := slices.DeleteFunc(slices.Clone(d.advice().suggestionsFor(q.id)), saysNone)
		questions = append(questions, optional(Question{ID: q.id, Text: q.text, Because: q.because, Choices: choices}, func(d *draft, text string) error {
			if err := substantial(text); err != nil {
				return err
			}
			return q.write(d, q.lead+lowerCommon(sentence.Inert(text)))
		}))
	}
	return questions
}

func (d *draft) addPlainRequirement(text string) error {
	_, err := d.addRequirement(plainRequirement("", text))
	return err
}

func (d *draft) addPlainConstraint(text string) error { return d.addConstraint(text, nil) }
