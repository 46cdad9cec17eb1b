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

// IsAnswered reports whether a block in a place is taken as an answer to a lens.
func IsAnswered(at spec.Place, lens spec.Lens) bool {
	return IsSectionAnswered(&spec.LensSection{Lens: lens, Body: at})
}

// IsSectionAnswered is IsAnswered for a lens's section, which may give a reason in place of an answer.
func IsSectionAnswered(s *spec.LensSection) bool {
	return slices.ContainsFunc(s.Body.Blocks(), func(b spec.Block) bool { return answerIn(b, s).Verdict != Missing })
}

// answerIn judges one block of a section. Bullets such as Check: are no answers.
func answerIn(b spec.Block, s *spec.LensSection) Answer {
	a := Answer{Place: b.Place, Text: strings.Join(strings.Fields(b.Place.Visible()), " ")}
	switch {
	case a.Text == "", b.Role == spec.BulletRole, b.Form == spec.HeadingForm, b.Place.Start < s.Body.Start:
	case b.Place == s.NotApplicable:
		a.Verdict = JudgeReason(s.Reason)
	case b.Form == spec.CodeForm:
		a.Verdict = Named
	default:
		a.Verdict = judgeStatement(a.Text, usualSituations[s.Lens])
	}
	return a
}

// Labelled finds the first block in a place that is Decided, or Deferred. It judges nothing where the label is absent.
func Labelled(at spec.Place, v Verdict) (spec.Place, bool) {
	word := map[Verdict]string{Decided: "decided", Deferred: "defer"}[v]
	for _, b := range at.Blocks() {
		if strings.Contains(strings.ToLower(b.Place.Visible()), word) && answerIn(b, &spec.LensSection{Body: at}).Verdict == v {
			return b.Place, true
		}
	}
	return spec.Place{}, false
}

// OnTrust lists a feature's lens answers that were taken without proof: those that are Decided or NotJudged.
func OnTrust(f *spec.Feature) (answers []Answer) {
	for _, s := range f.Lenses {
		for _, b := range s.Body.Blocks() {
			if a := answerIn(b, s); a.Verdict == Decided || a.Verdict == NotJudged {
				answers = append(answers, a)
			}
		}
	}
	return answers
}
