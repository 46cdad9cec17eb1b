package interview

import (
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// NotApplicable opens an answer that waves a lens away. A reason must follow.
const NotApplicable = "Not applicable: "

// gate is the rules as they are built in, so that no config or suppression can wave a lens through.
var gate = sync.OnceValues(func() (*rules.Checker, error) { return rules.NewChecker(rules.Settings{}) })

// lensProblem says why a lens is still open, or returns "".
func lensProblem(f *spec.Feature, lens spec.Lens) string {
	answered := slices.ContainsFunc(f.Requirements, func(req *spec.Requirement) bool { return req.Lens == lens }) ||
		slices.ContainsFunc(f.Lenses, func(s *spec.LensSection) bool {
			return s.Lens == lens && (s.Reason != "" || s.Place.Doc.Part == spec.SpecPart && !s.Body.IsZero())
		})
	if !answered {
		return lens.Heading() + " is not answered yet"
	}
	checker, err := gate()
	if err != nil {
		return err.Error()
	}
	findings, _ := checker.Check(f)
	for _, finding := range findings {
		if finding.Rule == "risk/"+string(lens) {
			return finding.Message
		}
	}
	return ""
}

// lensQuestions returns a lens's open questions. Once there are none, it writes a held "Not
// applicable", and asks the first question again if the lens is even then unanswered.
func (d *draft) lensQuestions(lens spec.Lens, about subject) ([]question, error) {
	all := d.questionsOf(lens, about)
	open := slices.DeleteFunc(slices.Clone(all), func(q question) bool { return d.isAnswered(q.ID) })
	if len(open) > 0 || !slices.Contains(d.lenses, lens) {
		return open, nil
	}
	for _, q := range all {
		i := slices.IndexFunc(d.held, func(a answer) bool { return a.ID == q.ID })
		if i < 0 {
			continue
		}
		reason, _ := waiver(d.held[i].Text)
		d.held, d.settled = slices.Delete(d.held, i, i+1), append(d.settled, q.ID)
		if lensProblem(d.feature, lens) != "" {
			if err := d.apply(waive(d.feature, lens, reason)); err != nil {
				return nil, err
			}
		}
	}
	if problem := lensProblem(d.feature, lens); problem != "" {
		all[0].Because = problem
		return all[:1], nil
	}
	return nil, nil
}

// questionsOf lists the core questions of an open lens, a follow-up for what the spec mentions, and the agent's.
func (d *draft) questionsOf(lens spec.Lens, about subject) []question {
	var questions []question
	followedUp := false
	for _, q := range d.bank.Questions {
		because, mentioned := about.mentions[q.Topic]
		switch {
		case q.Lens != lens || !slices.Contains(d.lenses, lens):
		case q.Topic == "":
			questions = append(questions, d.ask(q, about, "every spec must cover "+strings.ToLower(lens.Heading())))
		case mentioned && (!followedUp || q.isTeams):
			questions, followedUp = append(questions, d.ask(q, about, because)), true
		}
	}
	if len(questions) > 0 {
		d.offerWhatIsKnown(&questions[0], lens)
	}
	for _, q := range d.progress.Advice.questions() {
		if q.Lens == lens {
			questions = append(questions, d.ask(q, about, "the agent raised it after reading the repository"))
		}
	}
	return questions
}

func (d *draft) ask(q lensQuestion, about subject, because string) question {
	asked := question{Question: Question{ID: q.ID, Lens: string(q.Lens), Text: about.fill(q.Text), Because: because}}
	for _, choice := range slices.Concat(d.progress.Advice.suggestionsFor(q.ID), q.Answers) {
		asked.Choices = append(asked.Choices, about.fill(choice))
	}
	asked.Choices = asked.Choices[:min(len(asked.Choices), mostChoices)]
	asked.write = func(d *draft, text string) error {
		if reason, waived := waiver(text); waived {
			return d.waiveQuestion(q, text, reason)
		}
		if err := substantial(text); err != nil {
			return err
		}
		return d.addRequirement(compose(q.Lens, sentence.UpperFirst(q.Title), about.fill(q.When), text))
	}
	return asked
}

const mostChoices = 4

// offerWhatIsKnown puts first what a design or proposal already says about a lens.
func (d *draft) offerWhatIsKnown(q *question, lens spec.Lens) {
	var known []string
	for _, section := range slices.Concat(d.feature.Lenses, d.notes.Lenses) {
		if section.Lens != lens || section.Body.IsZero() || section.Place.Doc == d.feature.Spec {
			continue
		}
		passages := section.Body.Doc.Passages
		for i := section.Body.Passage(); i < len(passages) && section.Body.Contains(passages[i].Place) && len(known) < 2; i++ {
			text := plainLine(passages[i].Place)
			if form := passages[i].Form; (form == spec.ItemForm || form == spec.ParagraphForm) && strings.Count(text, " ") > 3 && len(text) < 300 && !strings.HasSuffix(text, ":") {
				if known = append(known, text); len(known) == 1 {
					q.Because = "this is said already, but not as a requirement: " + cite(passages[i].Place)
				}
			}
		}
	}
	q.Choices = append(known, q.Choices...)[:min(len(known)+len(q.Choices), mostChoices)]
}

func waiver(text string) (reason string, ok bool) {
	m := patterns().waiver.FindStringSubmatch(sentence.OneLine(text))
	if m == nil {
		return "", false
	}
	return m[2], true
}

// waiveQuestion holds a "Not applicable" that has a reason and that the spec does not contradict.
func (d *draft) waiveQuestion(q lensQuestion, text, reason string) error {
	if substantial(reason) != nil {
		return objection(`"not applicable" needs a reason: write "` + NotApplicable + `" and why this cannot happen here`)
	}
	if lensProblem(d.feature, q.Lens) != "" {
		trial := *d
		if err := trial.apply(waive(d.feature, q.Lens, reason)); err != nil {
			return err
		}
		if problem := lensProblem(trial.feature, q.Lens); problem != "" {
			return objection(problem)
		}
	}
	d.hold(q.ID, text)
	return nil
}

func waive(f *spec.Feature, lens spec.Lens, reason string) spec.Edit {
	return f.Preamble().Waive(lens, sentence.LowerFirst(asSentence(reason)))
}
