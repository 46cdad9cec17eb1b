package interview

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

//go:embed briefs
var briefFiles embed.FS

// briefing is what the briefs in that folder are filled with.
type briefing struct {
	Specs     []string
	Room      int // for guesses
	GuessForm string

	// For the first call.
	Notes                          string
	Pieces, Questions, Topics, Bug []string
	// For a follow-up.
	Asked []string
}

func (d *draft) newBriefing(room int) briefing {
	b := briefing{Room: room, GuessForm: guess.Form}
	for _, doc := range d.feature.Docs {
		if doc.Part == spec.SpecPart {
			b.Specs = append(b.Specs, doc.All().Quote())
		}
	}
	return b
}

func (b briefing) fill(name string) (string, error) {
	var text strings.Builder
	err := template.Must(template.ParseFS(briefFiles, "briefs/*.md")).ExecuteTemplate(&text, name, b)
	return text.String(), err
}

// firstBrief asks for a draft of the notes, the guesses, and the lens questions in the feature's own words.
func (d *draft) firstBrief() (string, error) {
	b := d.newBriefing(guess.Round)
	if !d.isAnswered(notesID) {
		b.Notes = d.notes.Doc.All().Quote()
		for i, row := range d.notes.Rows() {
			b.Pieces = append(b.Pieces, fmt.Sprintf("[%d] %s", i+1, row.Text))
		}
	}
	topics := []string{bugTopic}
	for _, q := range d.bank.Questions {
		if q.Core && slices.Contains(d.lenses, q.Lens) && !d.isAnswered(q.ID) {
			b.Questions = append(b.Questions, q.ID+": "+d.wordingOf(q).Text)
		}
		if q.isTeams && q.Topic != "" {
			topics = distinct.Append(topics, q.Topic)
		}
	}
	b.Topics = each.Of(topics, func(name string) string { return name + ": it " + d.bank.says(name) })
	for _, q := range bugQuestions {
		b.Bug = append(b.Bug, q.id+": "+q.text)
	}
	return b.fill("first.md")
}

// followUpBrief shows what was asked and which guesses were overturned, and asks for more guesses and for objections.
func (s *Session) followUpBrief() (string, error) {
	d := s.draft
	b := d.newBriefing(s.roomForGuesses())
	for _, g := range s.progress.Guesses {
		verdict := "They did not answer."
		switch {
		case !d.settles(g.Guess):
		case d.holds(g.Options[0].Rule):
			verdict = "They confirmed the builder's guess."
		default:
			verdict = "They OVERTURNED the builder's guess, which was: " + sentence.OneLine(g.Options[0].Rule)
		}
		b.Asked = append(b.Asked, sentence.OneLine(g.Question)+" "+verdict)
	}
	for _, q := range s.answeredLensQuestions() {
		b.Asked = append(b.Asked, q.ID+": "+d.wordingOf(q).Text)
	}
	return b.fill("follow_up.md")
}
