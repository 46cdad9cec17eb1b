package review

import (
	"slices"
	"strings"

	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// QuestionID names a finding's question in an interview.
func QuestionID(question string) string { return Family + "." + work.Hash(question)[:6] }

// AnswerNote is the comment that follows an answer in the spec, and says what was asked.
func AnswerNote(question string) string {
	harmless := strings.NewReplacer("--", "–", "<", "‹", ">", "›", "`", "'")
	return noteOpening(question) + " " + harmless.Replace(question) + " -->"
}

func noteOpening(question string) string { return "<!-- answers " + QuestionID(question) + ":" }

// IsAnswered reports whether the feature holds the question's [AnswerNote].
func IsAnswered(f *spec.Feature, question string) bool {
	opening := noteOpening(question)
	return slices.ContainsFunc(f.Docs, func(doc *spec.Document) bool { return strings.Contains(doc.Text, opening) })
}
