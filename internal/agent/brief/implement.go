// Package brief writes what each agent is told. Spec text is always quoted from its source, never summarised.
package brief

import (
	"slices"
	"strings"

	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec"
)

// Task is all that goes into an implementer's brief.
type Task struct {
	Briefing
	Feature   *spec.Feature
	Unit      *work.Unit
	Files     []string // the unit's, less those that the budget dropped
	NoteWords int      // the room for notes on earlier tasks
	Amendment string   // how the spec has changed since the unit landed
	Carried   bool     // the last attempt's changes are in the workspace
	Cramped   bool     // the budget has no room for the spec's notes
}

// Implement writes the implementer's brief. The spec comes first and the task last, because a
// model attends best to the two ends of its input.
func Implement(t Task) string {
	var b page
	b.line("# Task " + t.Unit.ID + " of " + t.Feature.Title)
	b.line("You are building one part of an approved plan, in the current folder: " + strings.Join(t.Unit.TaskIDs(), ", ") + ". Other tasks are not yours.")
	if t.Carried && len(t.Findings) > 0 {
		b.line(`Most of it is built. Start from "Why the last attempt was refused", near the end.`)
	}
	b.spec(t.Feature, t.Unit)
	b.implied(t.Feature, t.Unit, t.Implied)
	b.authorNotes(t.Feature, t.Unit, t.Cramped)
	b.section("Project guide", t.Guide)
	b.section("Architecture", t.Architecture)
	b.list("The whole spec and its companions, to read where your part leans on the rest", t.Documents)
	b.list("Notes on earlier tasks", Compact(t.Notes, t.NoteWords))
	b.list("Later tasks, which you must leave to others", shortList(t.Later, laterWords))
	b.list("What has gone wrong in this run", t.Warnings)
	b.task(t)
	b.witnesses(t)
	b.history(t)
	disputes := ""
	if len(t.Frozen) > 0 {
		disputes = `, "disputes": [{"test": "a frozen test that contradicts the spec", "reason": "how"}]`
	}
	b.section("When you finish",
		"Leave your changes in the working tree; there is no need to commit. Do not edit the feature's files, its lock or "+
			".specvise.yaml, and tick no boxes. Do not weaken, skip or delete a test to get it green. The checks will be run "+
			"again on a clean checkout, without ignored files.",
		"You may stop. If the spec is contradictory or something you need is missing, say \"blocked\" or ask a question. "+
			"Where it only leaves a point open, choose, and list that under \"guesses\". "+examplesOutrank,
		guess.Ask,
		"Reply with one JSON object, in which every key is optional:",
		`{"summary": "what you built, in two lines", "decisions": ["each choice of design that a later task must know"], `+testsKey+`, `+guess.Form+`, `+
			`"questions": ["what a person must answer first"], "blocked": "why you cannot go on"`+disputes+`}`)
	return b.String()
}

// CommonPart is the part of the spec that every brief holds.
func CommonPart(f *spec.Feature) string {
	var b page
	anyUnit := &work.Unit{Requirements: []*spec.Requirement{{}}}
	b.spec(f, anyUnit)
	b.authorNotes(f, anyUnit, false)
	return b.String()
}

// getsWholeSpec is true of a unit that cites nothing, unless a good part of the list says which requirements it builds.
func getsWholeSpec(f *spec.Feature, u *work.Unit) bool {
	return len(u.Requirements) == 0 && 3*len(slices.DeleteFunc(slices.Clone(f.Tasks), func(t *spec.Task) bool { return len(t.Covers) == 0 })) < len(f.Tasks)
}

// spec quotes what binds a unit.
func (b *page) spec(f *spec.Feature, u *work.Unit) {
	b.section("Intent", f.Intent.Quote())
	var shown []spec.Place
	leadIns := map[spec.Place]string{}
	quote := func(title string, places []spec.Place) {
		var texts []string
		for _, p := range places {
			if !p.IsZero() && !slices.ContainsFunc(shown, func(outer spec.Place) bool { return outer.Contains(p) }) {
				texts = append(texts, leadIns[p]+p.Quote())
			}
		}
		shown = append(shown, places...)
		b.section(title, texts...)
	}
	var required []spec.Place
	for i, req := range u.Requirements {
		if !slices.ContainsFunc(required, func(outer spec.Place) bool { return outer.Contains(req.Whole) }) {
			if required = append(required, req.Whole); i == 0 || leadIn(u.Requirements[i-1]) != leadIn(req) {
				leadIns[req.Whole] = leadIn(req)
			}
		}
	}
	if getsWholeSpec(f, u) {
		quote("The spec", wholeSpec(f))
	} else {
		quote("Requirements that this task covers", required)
		quote("Requirements that it only mentions, which other tasks build", mentioned(f, u))
		// In a story, the notes around the tasks say how they are to be done.
		if list := f.TaskList; list != nil && list.Part == spec.SpecPart && list.Dialect != spec.Native {
			quote("The rest of the plan", withoutTasks(list))
		}
	}
	quote("Constraints", constraints(f))
	for _, lens := range spec.Lenses() {
		quote(lens.Heading(), lensPlaces(f, lens))
	}
	quote("Out of scope", f.OutOfScope)
}

// mentioned finds the requirements whose ids occur in a unit's text, as in "R5 bears on this".
func mentioned(f *spec.Feature, u *work.Unit) (places []spec.Place) {
	for _, m := range scan.Mentions(strings.Join(bodies(u), "\n"), false) {
		if _, req := f.Statement(m.Text); req != nil {
			places = distinct.Append(places, req.Whole)
		}
	}
	return places
}

// leadIn names the headings over a piece of prose, which may be all that says what "this command" is.
func leadIn(req *spec.Requirement) string {
	if !req.IsSentence && req.Kind != spec.Passage {
		return ""
	}
	var headings []string
	at := req.Place.Block()
	for _, b := range req.Place.Doc.Blocks[:at] {
		if heading := b.Place.Visible(); b.Form == spec.HeadingForm && b.Next > at && heading != req.Place.Doc.Title {
			headings = append(headings, heading)
		}
	}
	if len(headings) == 0 {
		return ""
	}
	return "Under " + strings.Join(headings, " > ") + ":\n"
}

func wholeSpec(f *spec.Feature) (places []spec.Place) {
	for _, doc := range f.Docs {
		if doc.Part == spec.SpecPart {
			places = append(places, withoutTasks(doc)...)
		}
	}
	return places
}

func quotes(places []spec.Place) (texts []string) {
	for _, p := range places {
		texts = append(texts, p.Quote())
	}
	return texts
}

func constraints(f *spec.Feature) []spec.Place {
	var places []spec.Place
	for _, c := range f.Constraints {
		places = append(places, c.Whole)
	}
	return places
}

// lensPlaces quotes the spec's answers. Those in a design can be long, and its path is given instead.
func lensPlaces(f *spec.Feature, lens spec.Lens) []spec.Place {
	var places []spec.Place
	for _, section := range f.Lenses {
		switch {
		case section.Lens != lens || section.Place.Doc.Part != spec.SpecPart:
		case len(section.Requirements) > 0 && section.Requirements[0].Whole.Contains(section.Place):
			places = append(places, section.Requirements[0].Whole)
		default:
			places = append(places, section.Body)
		}
	}
	return places
}

// withoutTasks is a spec without the tasks that share its file. What stands between two of them
// counts if it is more than a heading.
func withoutTasks(doc *spec.Document) (rest []spec.Place) {
	from := 0
	keep := func(to int) {
		gap := doc.All().Slice(from, max(from, to))
		for i := gap.Block(); i < len(doc.Blocks) && doc.Blocks[i].Place.Start < gap.End; i++ {
			if p := doc.Blocks[i]; gap.Contains(p.Place) && (from == 0 || p.Form != spec.HeadingForm) {
				rest = append(rest, gap)
				return
			}
		}
	}
	for _, t := range doc.Tasks {
		keep(t.Whole.Start)
		from = max(from, t.Whole.End)
	}
	keep(len(doc.Text))
	return rest
}

func (b *page) task(t Task) {
	var setting []spec.Place
	for _, task := range t.Unit.Tasks {
		setting = distinct.Append(setting, task.Setting()...)
	}
	b.section("What the task list says around your task", quotes(setting)...)
	b.section("Your task", bodies(t.Unit)...)
	b.list("Steps that a person will do, and you must leave", manualSteps(t.Unit))
	b.list("Files where the work is expected", t.Files)
	b.list("Checks that must pass when you are done", backticked(t.Unit.Checks()))
	b.list("Commands that must keep passing", backticked(t.Keeps))
	b.list("Paths that you must not touch", backticked(t.Feature.Protected()))
	b.list("Frozen tests, which must pass: you may add tests to these files, and change no line", backticked(t.Frozen))
	b.list("Existing tests that you may rewrite or delete", backticked(t.Unit.Unlock))
}

func manualSteps(u *work.Unit) []string {
	var texts []string
	for _, t := range u.Tasks {
		for _, step := range t.ManualSteps {
			texts = append(texts, step.Place.Quote())
		}
	}
	return texts
}

// bodies quotes a unit's tasks, each after the parents that give it context.
func bodies(u *work.Unit) (texts []string) {
	for _, t := range spec.WithParents(u.Tasks) {
		texts = append(texts, t.Body.Quote())
	}
	return texts
}

func (b *page) history(t Task) {
	b.section("This task was built once, and that work is in the tree. Keep what still holds, and follow this change to the spec", Fenced(t.Amendment))
	b.list("What the person who approved this has said since", t.Guidance)
	b.list("Why the last attempt was refused", t.Findings)
	if t.Carried {
		b.line("The changes of the last attempt are in the working tree.")
		if t.HasReply {
			b.line("Its reply still stands, so yours need hold only what is new or different.")
		}
	} else if len(t.Findings) > 0 {
		b.line("Its changes were discarded.")
	}
	if t.Left != "" {
		b.section("An earlier process was cut short", t.Left)
	}
}

func backticked(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = spec.Backtick(text)
	}
	return quoted
}
