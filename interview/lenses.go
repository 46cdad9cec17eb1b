package interview

import (
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/outcome"
	"example.com/specvise/internal/sentence"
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
			return s.Lens == lens && (s.Reason != "" || s.Place.Doc.Part == spec.SpecPart && !s.Body.IsZero())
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
		if q.Lens != lens || !slices.Contains(d.lenses, lens) {
			continue
		}
		isRequired := q.fits(d.topics.names)
		if !d.topics.isConfirmed {
			isFirst := !followedUp && !q.Extra && !q.isTeams && d.topics.cued[q.Topic]
			isRequired = q.Topic == "" || isFirst && slices.Contains(d.topics.names, q.Topic) || q.isTeams && d.topics.cued[q.Topic]
			followedUp = followedUp || isFirst
		}
		if (isRequired || q.fits(d.topics.names)) && (q.isCore() || !d.repeatsCore(q)) {
			asked := d.ask(q)
			asked.Optional = !isRequired
			questions = append(questions, asked)
		}
	}
	for _, q := range d.advice.questions() {
		if q.Lens == lens {
			questions = append(questions, d.ask(q))
		}
	}
	return questions
}

// repeatsCore reports whether the topics have made the core question of a lens the same as a follow-up.
func (d *draft) repeatsCore(q lensQuestion) bool {
	return d.wordingOf(q).When == d.wordingOf(d.bank.core(q.Lens)).When
}

// wordingOf prefers the agent's words, then those for the topics.
func (d *draft) wordingOf(q lensQuestion) wording {
	w := d.advice.rewording(q.ID).or(q.wordingFor(d.topics.names))
	_, title, isLabelled := strings.Cut(d.feature.Title, ": ")
	if !isLabelled {
		title = d.feature.Title
	}
	fill := strings.NewReplacer("{a thing}", "a record", "{thing}", "record", "{feature}", title).Replace
	filled := wording{Text: fill(w.Text), When: fill(w.When)}
	for _, answer := range slices.Concat(d.advice.suggestionsFor(q.ID), w.Answers) {
		filled.Answers = append(filled.Answers, fill(answer))
	}
	return filled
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
	known, at := d.alreadySaid(q, w)
	if len(known) > 0 {
		asked.Because = "this may answer it already: " + cite(at)
	}
	if line, isDeferred := d.deferral(q); isDeferred {
		asked.Because = "it was put off: " + cite(line)
	}
	asked.Choices = slices.Concat(known, w.Answers)
	asked.Choices = asked.Choices[:min(len(asked.Choices), mostChoices)]
	return question{Question: asked, write: func(d *draft, text string) error { return d.writeLensAnswer(q, w, text) }}
}

const mostChoices = 4

// alreadySaid offers what a requirement, a design or the notes say that bears on a question, and gives the place of the first.
func (d *draft) alreadySaid(q lensQuestion, w wording) (known []string, first spec.Place) {
	const mostKnown, longest = 2, 200
	offer := func(text, id string, at spec.Place) {
		text = strings.TrimSuffix(sentence.Plain(text), ".")
		if len(known) == mostKnown || len(text) > longest || strings.HasSuffix(text, ":") || outcome.Judge(text, w.When) != outcome.Named {
			return
		}
		if id != "" {
			text = "As " + id + " says (“" + text + "”)"
		}
		if len(known) == 0 {
			first = at
		}
		known = append(known, text)
	}
	if q.isCore() {
		for _, at := range d.lensProse(q.Lens) {
			offer(sentence.OneLine(at.Visible()), "", at)
		}
	}
	for _, req := range d.feature.Requirements {
		for _, s := range req.Provable() {
			if q.Noted != nil && req.Lens == "" && q.Noted.MatchString(s.Text) {
				offer(s.Text, s.ID, s.Place)
			}
		}
	}
	return known, first
}

// lensProse lists what is said under a lens's heading outside the spec, where it binds nothing.
func (d *draft) lensProse(lens spec.Lens) []spec.Place {
	sections := d.feature.Lenses
	if !d.isAnswered(notesID) {
		sections = slices.Concat(sections, d.notes.Doc.Lenses)
	}
	var places []spec.Place
	for _, section := range sections {
		if section.Lens != lens || section.Body.IsZero() || section.Place.Doc == d.feature.Spec {
			continue
		}
		for _, p := range section.Body.Doc.Passages {
			if section.Body.Contains(p.Place) && (p.Form == spec.ItemForm || p.Form == spec.ParagraphForm) && strings.Count(p.Place.Visible(), " ") > 3 {
				places = append(places, p.Place)
			}
		}
	}
	return places
}
