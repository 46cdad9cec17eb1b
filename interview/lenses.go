package interview

import (
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/each"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// builtInRules are used as they come, so that no config or suppression can wave a lens through.
var builtInRules = sync.OnceValues(func() (*rules.Checker, error) { return rules.NewChecker(rules.Settings{}) })

// risks are the findings of the built-in rules for one state of a feature, which several lenses and answers ask about.
type risks struct {
	feature  *spec.Feature
	findings []rules.Finding
}

// lensProblem says why a lens is still open, or returns "".
func (d *draft) lensProblem(lens spec.Lens) string {
	f := d.feature
	answered := slices.ContainsFunc(f.Requirements, func(req *spec.Requirement) bool { return req.Lens == lens }) ||
		slices.ContainsFunc(f.Lenses, func(s *spec.LensSection) bool {
			return s.Lens == lens && (s.Reason != "" || len(s.Unchanged) > 0 || s.Place.Doc.Part == spec.SpecPart && !s.Body.IsZero())
		})
	if !answered {
		return lens.Heading() + " is not answered yet"
	}
	if d.risks.feature != f {
		checker, err := builtInRules()
		if err != nil {
			return err.Error()
		}
		findings, _ := checker.Check(f)
		d.risks = risks{f, findings}
	}
	for _, finding := range d.risks.findings {
		if finding.Rule == "risk/"+string(lens) && finding.Severity.AtLeast(rules.Warning) {
			return finding.Message
		}
	}
	return ""
}

// lensQuestions returns a lens's open questions. Once none is required, it writes the held "Not
// applicable" answers, and asks the first question again if the lens is even then unanswered.
func (d *draft) lensQuestions(lens spec.Lens) ([]question, error) {
	all := d.questionsOf(lens)
	open := slices.DeleteFunc(slices.Clone(all), func(q question) bool { return d.isAnswered(q.ID) })
	if slices.ContainsFunc(open, question.isRequired) {
		return open, nil
	}
	if err := d.writeWaivers(lens); err != nil {
		return nil, err
	}
	if !slices.Contains(d.lenses, lens) {
		return open, nil
	}
	if problem := d.lensProblem(lens); problem != "" {
		all[0].Because = problem
		return append(all[:1:1], open...), nil
	}
	return open, nil
}

// questionsOf lists what the topics raise about an open lens, and what the agent does.
//
// Until the topics are confirmed, only one built-in follow-up is required, since a guess should not hold up a script.
func (d *draft) questionsOf(lens spec.Lens) []question {
	var questions []question
	followedUp := false
	for _, q := range d.bank.Questions {
		if q.Lens != lens || !slices.Contains(d.lenses, lens) || d.isStock(q) {
			continue
		}
		isRequired := q.fits(d.topics.names)
		if !d.topics.isConfirmed {
			isFirst := !followedUp && !q.Extra && !q.isTeams && (d.topics.cued[q.Topic] || d.isAdvised() && isRequired)
			isRequired = q.Topic == "" || isFirst && slices.Contains(d.topics.names, q.Topic) || q.isTeams && d.topics.cued[q.Topic]
			followedUp = followedUp || isFirst
		}
		if (isRequired || q.fits(d.topics.names)) && (q.Core || !d.repeatsCore(q)) {
			asked := d.ask(q)
			asked.Optional = !isRequired
			questions = append(questions, asked)
		}
	}
	for _, q := range d.advice().Questions {
		if q.Lens == lens {
			questions = append(questions, d.ask(q))
		}
	}
	return questions
}

// isStock reports whether a built-in follow-up would add nothing: the change is a bug fix, or an agent has asked about its lens in this code.
func (d *draft) isStock(q lensQuestion) bool {
	isReworded := func(id string) bool { return d.advice().Reworded[id].Text != "" }
	return !q.Core && !q.isTeams && !isReworded(q.ID) && (isReworded(d.bank.core(q.Lens).ID) || d.topics.isBug() && d.topics.isConfirmed)
}

// repeatsCore reports whether the topics have made the core question of a lens the same as a follow-up.
func (d *draft) repeatsCore(q lensQuestion) bool {
	return d.wordingOf(q).When == d.wordingOf(d.bank.core(q.Lens)).When
}

// wordingOf prefers the agent's words, then those for the topics.
func (d *draft) wordingOf(q lensQuestion) wording {
	w := d.advice().Reworded[q.ID].or(q.wordingFor(d.topics.names))
	_, title, isLabelled := strings.Cut(d.feature.Title, ": ")
	if !isLabelled {
		title = d.feature.Title
	}
	fill := strings.NewReplacer("{a thing}", "a record", "{thing}", "record", "{feature}", title).Replace
	return wording{fill(w.Text), fill(w.When), each.Of(slices.Concat(d.advice().suggestionsFor(q.ID), w.Answers), fill)}
}

func (d *draft) ask(q lensQuestion) question {
	w := d.wordingOf(q)
	asked := Question{ID: q.ID, Lens: string(q.Lens), Text: w.Text}
	switch {
	case strings.HasPrefix(q.ID, adviceFamily+"."):
		asked.Because = "the agent raised it after reading the repository"
	case q.Topic != "":
		asked.Because = d.topics.because(q.Topic, d.bank.says(q.Topic))
	default:
		asked.Because = "every spec must cover " + strings.ToLower(q.Lens.Heading())
	}
	if line, isDeferred := d.deferral(q); isDeferred {
		asked.Because = "it was put off: " + cite(line)
	}
	for _, choice := range w.Answers {
		if reason, isWaived := waiver(choice); len(asked.Choices) < mostChoices && (!isWaived || d.clone().holdWaiver(q, choice, reason) == nil) {
			asked.Choices = append(asked.Choices, choice)
		}
	}
	return question{Question: asked, write: func(d *draft, text string) error { return d.writeLensAnswer(q, w, text) }}
}

const mostChoices = 4
