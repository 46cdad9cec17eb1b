package outcome

import (
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// An Answer is one block of a spec that answers a lens, or stands where the answer should.
type Answer struct {
	Place   spec.Place
	Text    string // on one line
	Verdict Verdict
}

// What an answer is taken to be about when it gives no situation of its own.
var usualSituations = map[spec.Lens]string{
	spec.Concurrency: "two callers change the same record at once",
	spec.Failure:     "something that the feature relies on is down or does not answer",
	spec.Errors:      "the input is empty, malformed or over its limit",
	spec.Rollback:    "the release has to be undone, and its change rolled back",
}

// InSection judges each block of a lens's section.
func InSection(s *spec.LensSection) []Answer {
	answers := Within(s.Body, s.Lens)
	for i := range answers {
		if answers[i].Place == s.NotApplicable {
			answers[i].Verdict = JudgeReason(s.Reason)
		}
	}
	return answers
}

// Within judges each block that starts in a place as an answer to a lens. Bullets such as Check: are no answers.
func Within(at spec.Place, lens spec.Lens) []Answer {
	if at.IsZero() {
		return nil
	}
	blocks := at.Doc.Blocks
	first, _ := slices.BinarySearchFunc(blocks, at.Start, func(p spec.Block, start int) int { return p.Place.Start - start })
	var answers []Answer
	for _, p := range blocks[first:] {
		if p.Place.Start >= at.End {
			break
		}
		text := strings.Join(strings.Fields(p.Place.Visible()), " ")
		switch {
		case text == "", p.Role == spec.BulletRole, p.Form == spec.HeadingForm:
		case p.Form == spec.CodeForm:
			answers = append(answers, Answer{p.Place, text, Named})
		default:
			answers = append(answers, Answer{p.Place, text, judgeStatement(text, usualSituations[lens])})
		}
	}
	return answers
}

// Labelled finds the first block in a place that is Decided, or Deferred. It judges nothing where the label is absent.
func Labelled(at spec.Place, v Verdict) (spec.Place, bool) {
	word := strings.TrimSuffix(DecidedLabel, ": ")
	if v == Deferred {
		word = strings.TrimSuffix(DeferLabel, ": ")
	}
	if at.IsZero() || !strings.Contains(strings.ToLower(at.Source()), strings.ToLower(word)) {
		return spec.Place{}, false
	}
	for _, a := range Within(at, "") {
		if a.Verdict == v {
			return a.Place, true
		}
	}
	return spec.Place{}, false
}

// OnTrust lists a feature's lens answers that were taken without proof: those that are Decided or NotJudged.
func OnTrust(f *spec.Feature) []Answer {
	var answers []Answer
	for _, s := range f.Lenses {
		answers = append(answers, InSection(s)...)
	}
	return slices.DeleteFunc(answers, func(a Answer) bool { return a.Verdict != Decided && a.Verdict != NotJudged })
}
