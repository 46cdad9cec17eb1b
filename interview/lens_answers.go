package interview

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// NotApplicable opens an answer that waves a lens away. A reason must follow.
const NotApplicable = "Not applicable: "

const waysPast = `; or write "` + outcome.DecidedLabel + `TEXT" to insist, or "` + outcome.DeferLabel + `WHO" to leave it open`

// writeLensAnswer takes an answer that names an outcome, and puts it in the place of any earlier one.
func (d *draft) writeLensAnswer(q lensQuestion, w wording, text string) error {
	if line, isDeferred := d.deferral(q); isDeferred {
		if err := d.removeLines(line); err != nil {
			return err
		}
	}
	if reason, waived := waiver(text); waived {
		return d.holdWaiver(q, text, reason)
	}
	text, check := cutCheck(text)
	verdict := outcome.Judge(text, w.When)
	if isUnchanged(text) {
		verdict = outcome.JudgeUnchanged(afterLabel(text))
	}
	wasOffered := slices.ContainsFunc(w.Answers, func(choice string) bool { return sameWords(choice, text) })
	switch {
	case verdict == outcome.Deferred:
		return d.writeDeferral(q, w, afterLabel(text))
	case wasOffered:
	case verdict == outcome.Missing:
		return objection(fmt.Sprintf("%q names no outcome; say what happens, with a status, a number, a mechanism or an action%s", sentence.OneLine(text), waysPast))
	case d.answersAnother(q, text):
		return objection(fmt.Sprintf("%q answers another risk already; say in a sentence what happens in this one", text))
	}
	before := d.clone()
	id, err := d.putAnswer(q, compose(q, w.When, text, verdict == outcome.Decided), isUnchanged(text))
	if err == nil && verdict == outcome.Missing && !d.hasDeferral(q.Lens) && d.lensProblem(q.Lens) != "" { // lint cannot know that it was offered
		*d = *before
		insisted := outcome.DecidedLabel + text
		if isUnchanged(text) {
			insisted = spec.UnchangedLabel + outcome.DecidedLabel + afterLabel(text)
		}
		id, err = d.putAnswer(q, compose(q, w.When, insisted, true), isUnchanged(text))
	}
	if err != nil {
		return err
	}
	if check != "" && isUnchanged(text) {
		return objection("a check fails before the work, so what is unchanged can have none; put the command under `keep` in the config")
	}
	return d.addChecks(id, check)
}

// answersAnother reports whether an answer of a word or two is that of another question too. So few words cannot fit two risks.
func (d *draft) answersAnother(q lensQuestion, text string) bool {
	if len(strings.Fields(text)) > 2 {
		return false
	}
	return slices.ContainsFunc(d.allLensQuestions(), func(other lensQuestion) bool {
		at, _ := d.writtenAnswer(other)
		return other.ID != q.ID && !at.IsZero() && sameWords(afterLabel(at.Source()), text)
	})
}

// putAnswer writes an answer in the place of any earlier one. Unless it is a constraint, it returns the id of its requirement.
func (d *draft) putAnswer(q lensQuestion, answer spec.Draft, isConstraint bool) (string, error) {
	earlier, id := d.writtenAnswer(q)
	switch {
	case earlier.IsZero() && d.isSaved(q.ID) && !d.holds(answer.Then):
		return "", objection(alreadyInSpec)
	case earlier.IsZero() && isConstraint:
		return "", d.apply(d.feature.Preamble().AddAsConstraint(answer))
	case earlier.IsZero():
		return d.addRequirement(answer)
	case sameWords(earlier.Source(), answer.Text):
		return id, nil
	case d.feature.Spec.Dialect == spec.OpenSpec, // whose scenario repeats it
		isConstraint != strings.Contains(earlier.Source(), spec.UnchangedLabel):
		return "", objection(alreadyInSpec)
	}
	return id, d.apply(spec.Edit{Place: earlier, Text: answer.Text})
}

// situations are the ways in which an answer to a question may open.
func (d *draft) situations(q lensQuestion) []string {
	all := []string{d.wordingOf(q).When, q.When}
	for _, variant := range q.Variants {
		all = append(all, variant.When)
	}
	return all
}

// writtenAnswer finds the sentence in the spec that answers a question, and the id of its requirement or constraint.
func (d *draft) writtenAnswer(q lensQuestion) (spec.Place, string) {
	for _, s := range d.answersTo(q.Lens) {
		source := s.Whole.Source()
		for _, when := range d.situations(q) {
			for _, joint := range []string{": ", ". " + outcome.DecidedLabel, ". " + spec.UnchangedLabel} {
				if start := strings.Index(source, sentence.UpperFirst(when)+joint); start >= 0 {
					at := s.Whole.Slice(start, len(source))
					at.End = at.Doc.Blocks[at.Block()].Place.End
					return at, s.ID
				}
			}
		}
	}
	return spec.Place{}, ""
}

// answersTo lists the requirements and constraints that answer a lens.
func (d *draft) answersTo(lens spec.Lens) []*spec.Statement {
	var answers []*spec.Statement
	for _, req := range d.feature.Requirements {
		if req.Lens == lens {
			answers = append(answers, &req.Statement)
		}
	}
	for _, s := range d.feature.Lenses {
		if s.Lens == lens {
			answers = append(answers, s.Unchanged...)
		}
	}
	return answers
}

func (d *draft) writeDeferral(q lensQuestion, w wording, who string) error {
	if earlier, _ := d.writtenAnswer(q); !earlier.IsZero() {
		return objection(alreadyInSpec)
	}
	d.unsettle(q.ID)
	line := fmt.Sprintf("%s%s (%s).", outcome.DeferLabel, strings.TrimSuffix(who, "."), w.When)
	return d.apply(d.feature.Spec.AddToSection(q.Lens.Heading(), line))
}

// deferral finds the line that puts a question off.
func (d *draft) deferral(q lensQuestion) (spec.Place, bool) {
	for _, p := range d.feature.Spec.Blocks {
		text := sentence.OneLine(p.Place.Visible())
		if strings.HasPrefix(text, outcome.DeferLabel) && slices.ContainsFunc(d.situations(q), func(when string) bool { return strings.Contains(text, "("+when+")") }) {
			return p.Place.Lines(), true
		}
	}
	return spec.Place{}, false
}

// holdWaiver holds a "Not applicable" whose reason is a fact, and that the spec does not contradict.
func (d *draft) holdWaiver(q lensQuestion, text, reason string) error {
	if verdict := outcome.JudgeReason(reason); verdict == outcome.Missing || verdict == outcome.Deferred {
		return objection(`"not applicable" needs a reason: write "` + NotApplicable + `" and the fact about this feature that rules it out`)
	}
	if earlier, _ := d.writtenAnswer(q); !earlier.IsZero() {
		return objection(alreadyInSpec)
	}
	if !d.hasDeferral(q.Lens) && d.lensProblem(q.Lens) != "" {
		trial := *d
		if err := trial.waive(q.Lens, []string{reason}); err != nil {
			return err
		}
		if problem := trial.lensProblem(q.Lens); problem != "" {
			return objection(problem)
		}
	}
	d.hold(q.ID, text)
	return nil
}

func (d *draft) hasDeferral(lens spec.Lens) bool {
	return slices.ContainsFunc(d.allLensQuestions(), func(q lensQuestion) bool {
		_, isDeferred := d.deferral(q)
		return isDeferred && q.Lens == lens
	})
}

// writeWaivers waves a lens away if all its questions were. Otherwise each reason is noted after its situation.
func (d *draft) writeWaivers(lens spec.Lens) error {
	var reasons, remarks []string
	for _, q := range d.allLensQuestions() {
		i := slices.IndexFunc(d.held, func(a answer) bool { return a.ID == q.ID })
		if i < 0 || q.Lens != lens {
			continue
		}
		reason, _ := waiver(d.held[i].Text)
		d.held, d.settled = slices.Delete(d.held, i, i+1), append(d.settled, q.ID)
		if !slices.Contains(reasons, reason) && !d.lensHolds(lens, reason) {
			reasons = append(reasons, reason)
			remarks = append(remarks, fmt.Sprintf("Ruled out (%s): %s", d.wordingOf(q).When, lowerCommon(asSentence(reason))))
		}
	}
	isWaived := slices.ContainsFunc(d.feature.Lenses, func(s *spec.LensSection) bool { return s.Lens == lens && s.Reason != "" })
	switch {
	case len(reasons) == 0:
		return nil
	case len(d.answersTo(lens)) == 0 || isWaived:
		return d.waive(lens, reasons)
	}
	return d.apply(d.feature.Preamble().AddToSection(lens.Heading(), strings.Join(remarks, "\n\n")))
}

func (d *draft) waive(lens spec.Lens, reasons []string) error {
	sentences := append([]string{lowerCommon(withFullStop(reasons[0]))}, each.Of(reasons[1:], asSentence)...)
	return d.apply(d.feature.Preamble().Waive(lens, strings.Join(sentences, " ")))
}

// lensHolds reports whether what the spec says about a lens has these words.
func (d *draft) lensHolds(lens spec.Lens, text string) bool {
	return slices.ContainsFunc(d.feature.Lenses, func(s *spec.LensSection) bool { return s.Lens == lens && hasWords(s.Body.Source(), text) }) ||
		slices.ContainsFunc(d.feature.Requirements, func(r *spec.Requirement) bool { return r.Lens == lens && hasWords(r.Whole.Source(), text) })
}

func (d *draft) allLensQuestions() []lensQuestion {
	return slices.Concat(d.bank.Questions, d.advice().Questions)
}
