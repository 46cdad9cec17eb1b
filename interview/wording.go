package interview

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// KeepWording opens an answer that leaves vague words as they are. A reason must follow.
const KeepWording = "Keep: "

// IsAboutWording reports whether the answer will replace a sentence in the spec.
func (q Question) IsAboutWording() bool { return strings.HasPrefix(q.ID, wordingFamily+".") }

// wordingQuestions turns each vague finding and each TBD into a question.
func (d *draft) wordingQuestions() []question {
	var questions []question
	seen := map[string]int{}
	for _, f := range d.findings {
		owner, asked := d.ownerOf(f)
		if !asked || d.isAdvised() && f.Severity != rules.Error { // an agent has asked by example about what matters
			continue
		}
		words := sentence.OneLine(f.Place.Visible())
		id := wordingFamily + "." + slug(owner) + "." + slug(words)
		seen[id]++
		if seen[id] > 1 {
			id += fmt.Sprintf(".%d", seen[id])
		}
		questions = append(questions, question{
			Question: Question{
				ID: id, Lens: otherLens, Because: cite(f.Place),
				Sentence: sentence.OneLine(sentenceAround(f.Place).Source()),
				Text:     fmt.Sprintf(`Retype this sentence without "%s". %s%s`, words, asSentence(f.Hint), d.bank.suggestionFor(f)),
			},
			write: func(d *draft, text string) error { return d.reword(f, text) },
		})
	}
	return questions
}

// ownerOf names the statement or task that a finding is in, and says whether it is worth a question.
func (d *draft) ownerOf(f lint.Finding) (owner string, asked bool) {
	at := f.Place
	if !f.Severity.AtLeast(rules.Warning) && !f.Minor || at.End == 0 || !strings.HasPrefix(f.Rule, "vague/") && (f.Rule != "spec/unresolved" || at.Doc.Part != spec.SpecPart) {
		return "", false
	}
	if isInDeferral(at) || at.Doc.Blocks[min(at.Block(), len(at.Doc.Blocks)-1)].Quoted {
		return "", false
	}
	if slices.ContainsFunc(at.Doc.Lenses, func(s *spec.LensSection) bool { return s.Body.Contains(at) && len(s.Body.Source()) < len("- TODO.") }) {
		return "", false // the lens's own questions replace it
	}
	owner = strings.TrimSuffix(filepath.Base(at.Doc.Path), ".md")
	for _, req := range at.Doc.Requirements {
		for _, s := range append([]*spec.Statement{&req.Statement}, req.Criteria...) {
			if s.Whole.Contains(at) {
				owner = s.ID
			}
		}
	}
	for _, c := range at.Doc.Constraints {
		if c.Whole.Contains(at) {
			owner = c.ID
		}
	}
	for _, t := range at.Doc.Tasks {
		if t.Body.Contains(at) {
			return "task-" + t.ID, !t.Done
		}
	}
	return owner, true
}

func slug(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return r < 0x80 && r != '.' && (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9')
	})
	return strings.Join(words[:min(len(words), 6)], "-")
}
