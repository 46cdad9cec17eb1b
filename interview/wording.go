package interview

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/text/outcome"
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

// rewording is what a team suggests in place of vague words, or of any finding of a rule.
type rewording struct {
	Words   []string `yaml:"words"`
	Answers []string `yaml:"answers"`
}

// suggestionFor words the team's suggestions for a finding, or is "".
func (b *bank) suggestionFor(f lint.Finding) string {
	named := append(strings.Fields(sentence.Words(f.Place.Visible())), f.Rule)
	for _, r := range b.Wording {
		if slices.ContainsFunc(named, func(word string) bool { return slices.Contains(r.Words, word) }) {
			return " Your team suggests: " + strings.Join(r.Answers, "; ") + "."
		}
	}
	return ""
}

// reword replaces the sentence that holds a finding.
func (d *draft) reword(f lint.Finding, text string) error {
	around, text := sentenceAround(f.Place), sentence.OneLine(text)
	if label, reason, _ := strings.Cut(text, ":"); strings.EqualFold(label+": ", KeepWording) {
		return d.keepWording(f, reason)
	}
	switch {
	case sameWords(text, around.Source()), saysNone(text), outcome.Judge(text, "") == outcome.Deferred:
		return objection(fmt.Sprintf("%q decides no more than the sentence that it replaces", text))
	case !keepsSubject(text, f.Place, around):
		return objection(fmt.Sprintf("the answer takes the place of all of %q, so retype that sentence whole", sentence.OneLine(around.Source())))
	}
	return d.apply(spec.Edit{Place: around, Text: strings.TrimSuffix(sentence.UpperFirst(text), ".")})
}

// keepsSubject tells a whole sentence from a few words that were meant for the vague ones: it has the stem of some other word of the old one.
func keepsSubject(text string, vague, around spec.Place) bool {
	const stem = 4 // letters; shorter words say little of the subject
	rest := strings.Replace(around.Source(), vague.Source(), " ", 1)
	isKept := true
	for word := range strings.FieldsSeq(sentence.Words(rest)) {
		if letters := []rune(word); len(letters) >= stem {
			if strings.Contains(sentence.Words(text), " "+string(letters[:stem])) {
				return true
			}
			isKept = false
		}
	}
	return isKept
}

func (d *draft) keepWording(f lint.Finding, reason string) error {
	if len(strings.Fields(reason)) < 2 || strings.Contains(reason, "--") {
		return objection(`keeping the words needs a reason, on one line and without "--"`)
	}
	line := f.Place.Slice(0, 0).Lines()
	line.Start = line.End
	return d.apply(spec.Edit{Place: line, Text: " <!-- specvise-ignore " + f.Rule + ":" + reason + " -->"})
}

// sentenceAround is the sentence that holds a place, without its full stop.
func sentenceAround(at spec.Place) spec.Place {
	if at.Block() == len(at.Doc.Blocks) {
		return at
	}
	block := at.Doc.Blocks[at.Block()].Place
	text := strings.ReplaceAll(block.Visible(), "\n", " ") + " "
	from := min(max(at.Start-block.Start, 0), len(text)-1)
	to := min(max(at.End-block.Start, from), len(text)-1)
	start := 0
	if i := strings.LastIndex(text[:from], ". "); i >= 0 {
		start = i + 2
	}
	if i := strings.Index(text[to:], ". "); i >= 0 {
		return block.Slice(start, to+i)
	}
	return block.Slice(start, len(text)-1)
}
