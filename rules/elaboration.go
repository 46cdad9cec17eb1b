package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

// The signs of a concrete value.
const (
	digits = "0123456789"
	values = "`\"“" + digits
)

// elaboration is what stands below a block and may spell it out.
type elaboration struct {
	list      []detail // its bullets, subtasks or code
	scenarios []detail // the steps under a requirement's opening sentence, or the step after a step
}

// detail is one block of an elaboration.
type detail struct {
	text      string
	topics    []string
	hasFigure bool
}

// listHold qualifies a phrase that introduces a list, or that a block of the list is about.
func (r *reading) listHold(m phrase.Match, group *wordGroup, from, to int) hold {
	if strings.HasSuffix(strings.TrimRight(r.Source, "* "), ":") {
		return max(loose, qualifiedIf(to == len(r.Tokens)))
	}
	held := free
	for _, d := range r.elaboration().list {
		held = max(held, loose, qualifiedIf(r.isAbout(d, m, group, from, to)))
	}
	return held
}

// holdFromBelow qualifies a phrase by a step of a scenario that is about it and has one of the signs.
func (r *reading) holdFromBelow(m phrase.Match, group *wordGroup, signs string, from, to int) hold {
	held := free
	for _, d := range r.elaboration().scenarios {
		if strings.ContainsAny(d.text, signs) {
			held = max(held, loose, qualifiedIf(r.isAbout(d, m, group, from, to)))
		}
	}
	return held
}

// isAbout asks a figure of a block that is to qualify a speed, and of any other a topic that the phrase's sentence has.
func (r *reading) isAbout(d detail, m phrase.Match, group *wordGroup, from, to int) bool {
	if slices.Contains(group.PinnedBy, "figure") {
		return d.hasFigure
	}
	// The steps of a task are about all of its title. A scenario has to take up the very thing that is vague.
	if r.block.Role != spec.TaskRole && group.Rule != moodRule {
		from, to = max(from, m.From-nearby), min(to, m.To+nearby)
	}
	return slices.ContainsFunc(r.topicsOf(&r.Text, from, to), func(topic string) bool {
		_, shared := slices.BinarySearch(d.topics, topic)
		return shared
	})
}

// topicsOf returns the stems of the words that say what some tokens are about, in order.
func (c *cues) topicsOf(t *phrase.Text, from, to int) []string {
	const shortest, stem = 3, 5
	var topics []string
	for i := from; i < to; i++ {
		switch token, word := t.Tokens[i], strings.ToLower(t.Word(i)); {
		case c.failure.Starts(token):
			topics = append(topics, "error")
		case token.Kind == phrase.Word && len(word) >= shortest && !c.grammar.Starts(token) && !c.giving.Starts(token) && word != "system":
			word = strings.TrimSuffix(word, "s")
			topics = append(topics, word[:min(len(word), stem)])
		}
	}
	slices.Sort(topics)
	return topics
}

func (r *reading) elaboration() *elaboration {
	if r.below == nil {
		r.below = &elaboration{r.detailsOf(r.listBelow()), r.detailsOf(r.scenariosBelow())}
	}
	return r.below
}

func (r *reading) detailsOf(places []spec.Place) (details []detail) {
	const longest = 1000
	var t phrase.Text
	for _, at := range places {
		r.vocabulary.Read(&t, opening(at, longest))
		details = append(details, detail{t.Source, r.topicsOf(&t, 0, len(t.Tokens)), r.hasFigure(&t, 0, len(t.Tokens))})
	}
	return details
}

func (r *reading) listBelow() (list []spec.Place) {
	const enough = 6
	blocks := r.doc.Blocks
	if next := r.index + 1; next < len(blocks) && blocks[next].Form == spec.CodeForm {
		return []spec.Place{blocks[next].Place}
	}
	for _, below := range blocks[r.index+1 : min(r.block.Next, r.index+enough)] {
		if below.Role != spec.BulletRole || strings.Contains(strings.ToLower(opening(below.Place, len("**Check"))), "check") {
			list = append(list, below.Place)
		}
	}
	// A parent task's subtasks need not be indented.
	i, isTask := slices.BinarySearchFunc(r.doc.Tasks, r.block.Place.Start, func(t *spec.Task, start int) int { return t.Place.Start - start })
	if isTask {
		children := r.doc.Tasks[i].Children
		for _, child := range children[:min(len(children), enough)] {
			list = append(list, child.Body)
		}
	}
	return list
}

func (r *reading) scenariosBelow() (steps []spec.Place) {
	const reach = 12
	below := r.doc.Blocks[r.index+1 : min(len(r.doc.Blocks), r.index+1+reach)]
	switch {
	case r.block.Role == spec.RequirementRole && r.block.Form == spec.ParagraphForm && !r.block.Defines:
	case r.block.Role == spec.CriterionRole && !r.block.Defines && len(below) > 0 && below[0].Form != spec.HeadingForm:
		below = below[:1]
	default:
		return nil
	}
	for _, p := range below {
		if p.Role != spec.CriterionRole && (p.Defines || p.Role != spec.RequirementRole) {
			break
		}
		if p.Form != spec.HeadingForm {
			steps = append(steps, p.Place)
		}
	}
	return steps
}

// opening bounds a look at a block, which is repeated for every vague block above it.
func opening(at spec.Place, size int) string {
	text := at.Visible()
	return text[:min(len(text), size)]
}
