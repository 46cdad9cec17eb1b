package interview

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// KeepWording opens an answer that leaves vague words as they are. A reason must follow.
const KeepWording = "Keep: "

// IsAboutWording reports whether the answer will replace words in the spec.
func (q Question) IsAboutWording() bool { return strings.HasPrefix(q.ID, wordingFamily+".") }

// wordingQuestions turns each vague finding and each TBD into a question.
func (d *draft) wordingQuestions() []question {
	var questions []question
	seen := map[string]int{}
	for _, f := range d.findings {
		owner, asked := d.ownerOf(f)
		if !asked {
			continue
		}
		words := sentence.OneLine(f.Place.Visible())
		id := wordingFamily + "." + slug(owner) + "." + slug(words)
		if seen[id]++; seen[id] > 1 {
			id += fmt.Sprintf(".%d", seen[id])
		}
		questions = append(questions, question{
			Question: Question{
				ID: id, Lens: otherLens, Because: cite(f.Place), Choices: d.bank.inPlaceOf(words, f.Rule),
				Text: fmt.Sprintf(`What should stand in place of "%s"? %s`, words, asSentence(f.Hint)),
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

// reword replaces the vague words, or their whole sentence if the answer is one.
func (d *draft) reword(f lint.Finding, text string) error {
	at, text := f.Place, sentence.OneLine(text)
	passage := at.Doc.Passages[at.Passage()].Place
	if label, reason, _ := strings.Cut(text, ":"); strings.EqualFold(label+": ", KeepWording) {
		if substantial(reason) != nil || strings.Contains(reason, "--") {
			return objection("keeping the words needs a reason, on one line and without \"--\"")
		}
		end := at.Slice(0, 0).Lines()
		return d.apply(spec.Edit{Place: end.Slice(end.End-end.Start, end.End-end.Start), Text: " <!-- specvise-ignore " + f.Rule + ":" + reason + " -->"})
	}
	if sentence.IsEvasive(text) && !slices.Contains(d.bank.inPlaceOf(at.Source(), f.Rule), text) || strings.EqualFold(text, at.Source()) {
		return objection(fmt.Sprintf("%q decides no more than the words that it replaces", text))
	}
	around := sentenceAround(at, passage)
	isSentence := patterns().modal.MatchString(text) || f.Rule == "vague/no-decision" && text[0] < 'a' && text[0] >= 'A'
	switch {
	case isSentence && (f.Rule != "vague/no-decision" || patterns().modal.MatchString(around.Source())) && patterns().modal.MatchString(text):
		at = around
	case at.Start > around.Start && !isSentence || at.Start > around.Start && f.Rule == "vague/no-decision":
		text = sentence.LowerFirst(text)
	case at.Start == around.Start:
		text = sentence.UpperFirst(text)
	}
	if before := at.Doc.Text[:at.Start]; f.Rule == "spec/unresolved" && strings.HasSuffix(before, "[") {
		at.Start, at.End = at.Start-1, at.End+strings.IndexByte(at.Doc.Text[at.End:max(passage.End, at.End)], ']')+1
	}
	return d.apply(spec.Edit{Place: at, Text: strings.TrimSuffix(text, ".")})
}

// sentenceAround is the sentence of a passage that holds a place, without its full stop.
func sentenceAround(at, passage spec.Place) spec.Place {
	text := strings.ReplaceAll(passage.Visible(), "\n", " ") + " "
	from, to := max(at.Start-passage.Start, 0), min(at.End-passage.Start, len(text)-1)
	start := 0
	if i := strings.LastIndex(text[:from], ". "); i >= 0 {
		start = i + 2
	}
	if i := strings.Index(text[to:], ". "); i >= 0 {
		return passage.Slice(start, to+i)
	}
	return passage.Slice(start, len(text)-1)
}
