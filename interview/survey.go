package interview

import (
	"slices"
	"strings"

	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/agent/review"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// The ids of the questions that are about no lens.
const (
	notesID        = "notes"
	intentID       = "intent"
	requirementsID = "requirements"
	topicsID       = "topics"
	lensesID       = "lenses"
	tradeOffID     = "trade-off"
	protectID      = "protect"
	scopeID        = "out-of-scope"
	tasksID        = "tasks"
	exampleFamily  = "example"
	wordingFamily  = "wording"
	openFamily     = "open"
	adviceFamily   = "agent"
	otherLens      = "other"
)

// shapesInterview reports whether the answer decides which questions follow.
func (q Question) shapesInterview() bool {
	return slices.Contains([]string{notesID, requirementsID, topicsID}, q.ID)
}

// survey writes the held answers whose time has come, lints the result, and works out what is open.
func (d *draft) survey() (err error) {
	for _, lens := range spec.Lenses() {
		if !slices.Contains(d.lenses, lens) && d.lensProblem(lens) != "" {
			d.lenses = append(slices.Clone(d.lenses), lens)
		}
	}
	d.topics = d.findTopics()
	hasBegun := d.noteWrittenAnswers()
	var lensQuestions []question
	for _, lens := range spec.Lenses() {
		questions, err := d.lensQuestions(lens)
		if err != nil {
			return err
		}
		lensQuestions = append(lensQuestions, questions...)
	}
	if err := d.addTasks(); err != nil {
		return err
	}
	if d.findings, _, err = lint.Feature(d.feature); err != nil {
		return err
	}

	d.open = nil
	if len(d.notes.Rows()) > 0 && !d.isAnswered(notesID) && !hasBegun {
		d.offer(d.notesQuestion())
	}
	d.open = append(d.open, d.openingQuestions()...)
	if !hasBegun && len(d.lenses) > 0 && !d.isAdvised() {
		d.offer(d.topicsQuestion())
	}
	if d.topics.isBug() && len(d.lenses) > 0 {
		d.offer(d.bugReportQuestions()...)
	}
	d.offer(d.guessQuestions()...)
	if d.progress.IsNew && !d.isAdvised() && (!d.isAnswered(notesID) || d.isAnswered(requirementsID)) { // an agent asks by example instead
		d.offer(d.detailQuestions()...)
	}
	d.open = append(d.open, d.wordingQuestions()...)
	d.offer(append(d.openQuestions(), d.reviewQuestions()...)...)
	if d.takesTasks() && len(lensQuestions)+len(d.uncovered()) > 0 {
		d.offer(tasksQuestion())
	}
	if proposed := d.proposedQuestion(); len(proposed.Rows) > 0 {
		d.offer(proposed)
	}
	d.open = append(d.open, lensQuestions...)
	return nil
}

// offer opens those of some optional questions that are neither answered nor open already.
func (d *draft) offer(questions ...question) {
	for _, q := range questions {
		if !d.isAnswered(q.ID) && !slices.Contains(d.openIDs(), q.ID) {
			d.open = append(d.open, q)
		}
	}
}

// optional is a question about no lens, which the interview can be complete without.
func optional(q Question, write func(d *draft, answer string) error) question {
	q.Lens, q.Optional = otherLens, true
	return question{Question: q, write: write}
}

// noteWrittenAnswers settles the questions that the spec shows an answer to, as when a teammate
// began the interview. It reports whether any question about a lens is answered.
func (d *draft) noteWrittenAnswers() (hasBegun bool) {
	for _, q := range d.allLensQuestions() {
		if at, _ := d.writtenAnswer(q); !at.IsZero() && !d.isAnswered(q.ID) {
			d.settled = append(d.settled, q.ID)
		}
		hasBegun = hasBegun || d.isAnswered(q.ID) && slices.Contains(d.lenses, q.Lens) && !slices.Contains(d.fromNotes, q.ID)
	}
	return hasBegun
}

const alreadyInSpec = "the spec holds another answer to this already; change it there"

// questionFor finds the question that an answer is to. Some can be answered though they are not
// open. The question has nothing to write if the spec says this already.
func (d *draft) questionFor(id, text string) (question, error) {
	if i := slices.Index(d.openIDs(), id); i >= 0 {
		return d.open[i], nil
	}
	for _, q := range d.allLensQuestions() {
		if said, _ := cutCheck(text); q.ID == id && text == said && d.lensHolds(q.Lens, gist(text)) {
			return question{}, nil
		} else if q.ID == id {
			return d.ask(q), nil
		}
	}
	family, _, _ := strings.Cut(id, ".")
	switch family {
	case topicsID:
		return d.topicsQuestion(), nil
	case notesID:
		if !d.isSaved(notesID) && len(d.notes.Pieces) > 0 {
			return d.notesQuestion(), nil
		}
	case tasksID:
		if len(d.uncovered()) == 0 || len(d.feature.Tasks) == 0 { // the plan will cover them
			return question{}, nil
		}
	case guess.Family:
		if i := slices.IndexFunc(d.progress.Guesses, func(g raisedGuess) bool { return g.ID() == id }); i >= 0 && !d.settles(d.progress.Guesses[i].Guess) {
			return d.progress.Guesses[i].question(), nil
		}
	case intentID, requirementsID, lensesID, tradeOffID, protectID, scopeID, exampleFamily, wordingFamily, openFamily, adviceFamily, bugTopic, review.Family:
	default:
		return question{}, d.noSuchQuestion(id)
	}
	if saysNone(text) || !slices.ContainsFunc(lines(text), func(line string) bool { return !d.saysAlready(id, line) }) {
		return question{}, nil
	}
	return d.unaskedQuestion(id)
}

// saysAlready reports whether a line of an answer is in the spec, so that one file of answers can be given again and again.
func (d *draft) saysAlready(id, line string) bool {
	if id == notesID || id == lensesID {
		kind, _, _ := strings.Cut(line, ":")
		line = afterLabel(line)
		if sameWords(kind, "drop") || sameWords(line, askMe) {
			return true
		}
	}
	if id == protectID {
		return !slices.ContainsFunc(d.globsIn(line), func(glob string) bool { return !d.holds(glob) })
	}
	return d.holds(gist(line))
}

// gist is an answer without a label that is written in another way, or not at all.
func gist(text string) string {
	if reason, waived := waiver(text); waived {
		return reason
	}
	if label, _, _ := strings.Cut(text, ":"); sameWords(label, KeepWording) {
		return afterLabel(text)
	}
	return text
}

// unaskedQuestion takes an answer that was not asked for, where it only adds to the spec.
func (d *draft) unaskedQuestion(id string) (question, error) {
	for _, q := range slices.Concat(d.detailQuestions(), d.bugReportQuestions(), []question{d.proposedQuestion()}) {
		if q.ID == id && !d.isSaved(id) {
			return q, nil
		}
	}
	if d.isSaved(id) || id == intentID || id == requirementsID {
		return question{}, objection(alreadyInSpec)
	}
	return question{}, d.noSuchQuestion(id)
}

func (d *draft) noSuchQuestion(id string) error {
	cores := each.Of(spec.Lenses(), func(lens spec.Lens) string { return d.bank.core(lens).ID })
	return objection("no open question has this id: " + suggest.Choice(id, distinct.Append(d.openIDs(), cores...)))
}

func (d *draft) openIDs() []string {
	return each.Of(d.open, func(q question) string { return q.ID })
}
