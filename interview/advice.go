package interview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/consult"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/sentence"
)

// advice is what an agent added. It is kept with the progress, so that its ids stay the same.
type advice struct {
	Draft       agentDraft          `json:"draft,omitempty"`
	Topics      []string            `json:"topics,omitzero"` // nil if it did not say
	Reworded    map[string]wording  `json:"reworded,omitempty"`
	Questions   []lensQuestion      `json:"questions,omitempty"`
	Suggestions map[string][]string `json:"suggestions,omitempty"`
}

func (a advice) suggestionsFor(id string) []string {
	return a.Suggestions[id][:min(len(a.Suggestions[id]), 2)]
}

// reply is what the interview role may send. Nothing in it answers a question.
type reply struct {
	Draft       []draftedRow        `json:"draft"`
	Topics      []string            `json:"topics"`
	Reworded    map[string]wording  `json:"reworded"`
	Questions   []lensQuestion      `json:"questions"`
	Suggestions map[string][]string `json:"suggestions"`
	Guesses     []guess.Guess       `json:"guesses"`
	Challenges  []challenge         `json:"challenges"`
}

// WantsAdvice reports whether there is something for an agent to do: first to read the notes or the
// spec, and then to follow up answers that it did not expect.
func (s *Session) WantsAdvice() bool {
	if s.HasAdvice() {
		return s.progress.HasNews && s.IsComplete() && (s.progress.Challenges == nil || s.roomForGuesses() > 0)
	}
	return len(s.notes.Rows()) > 0 || len(s.draft.openingQuestions()) == 0
}

// HasAdvice reports whether an agent has read the feature, so that a further call is a follow-up.
func (s *Session) HasAdvice() bool { return s.isAdvised() }

// isNews reports whether an answer to a guess or a lens is another than the first that was offered.
func (d *draft) isNews(id, text string) bool {
	i := slices.Index(d.openIDs(), id)
	if i < 0 || saysNone(text) && !slices.Contains(d.open[i].Choices, text) {
		return false
	}
	q := d.open[i]
	isExpected := len(q.Choices) > 0 && strings.TrimSpace(q.Choices[0]) == strings.TrimSpace(text)
	return !isExpected && (q.IsGuess() || q.Lens != otherLens || id == lensesID)
}

// mostQuestions bounds the guesses and lens questions of one interview, since length is what people mind most in one.
const mostQuestions = 20

// roomForGuesses is how many more the agent may ask.
func (s *Session) roomForGuesses() int {
	p := s.progress
	spent := len(p.Guesses) + len(p.Advice.Questions) + len(p.Challenges)
	for _, q := range s.bank.Questions {
		if s.draft.isAnswered(q.ID) {
			spent++
		}
	}
	if s.draft.topics.isBug() {
		spent += len(bugQuestions)
	}
	return min(max(mostQuestions-spent, 0), guess.Round)
}

// Consult has a fresh agent read the repository and do what [Session.WantsAdvice] found. It is given
// a known agent's name or a shell command. If it fails, the interview can go on as it was.
func (s *Session) Consult(ctx context.Context, name, command string) (err error) {
	call := consult.Call{Role: agent.Interview}
	if call.Agent, err = agent.New(s.config.Named(agent.Interview, name, command)); err != nil {
		return err
	}
	writeBrief := s.draft.firstBrief
	if s.HasAdvice() {
		writeBrief = s.followUpBrief
	}
	if call.Brief, err = writeBrief(); err != nil {
		return err
	}
	r, err := consult.Ask[reply](ctx, s.config, call)
	if err != nil {
		return err
	}
	s.takeReply(r)
	return s.replayAndStore()
}

func (s *Session) takeReply(r reply) {
	p, room := s.progress, guess.Round
	if s.HasAdvice() {
		s.takeChallenges(r.Challenges)
		room = s.roomForGuesses()
	} else {
		p.Advice = s.draft.adviceFrom(r)
	}
	p.addGuesses("", guess.Riskiest(guess.Unsettled(s.draft.feature, r.Guesses), room))
	p.HasNews = false
}

// adviceFrom keeps what is within the agent's part, each text on one line.
func (d *draft) adviceFrom(r reply) *advice {
	const mostOwn = 6
	a := &advice{Reworded: map[string]wording{}, Suggestions: r.Suggestions}
	if !d.isAnswered(notesID) {
		a.Draft = draftFrom(r.Draft, d.notes)
	}
	a.Topics = slices.DeleteFunc(r.Topics, func(name string) bool { return !slices.Contains(d.bank.topicNames(), name) })
	for _, q := range d.bank.Questions {
		if w, ok := r.Reworded[q.ID]; ok && !q.isTeams && !d.isAnswered(q.ID) {
			a.Reworded[q.ID] = w.tidy()
		}
	}
	for i, q := range r.Questions[:min(len(r.Questions), mostOwn)] {
		q.ID, q.Title, q.wording = fmt.Sprintf("%s.%d", adviceFamily, i+1), sentence.OneLine(q.Title), q.tidy()
		a.Questions = append(a.Questions, q)
	}
	return a
}

func (w wording) tidy() wording {
	w.Text = sentence.OneLine(w.Text)
	w.When = strings.TrimPrefix(strings.TrimPrefix(strings.TrimRight(sentence.Inert(w.When), ".,:"), "If "), "if ")
	w.Answers = each.Of(w.Answers, sentence.Inert)
	return w
}
