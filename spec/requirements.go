package spec

import (
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/spec/internal/markdown"
)

// readRequirements tries each way in which the dialects write a requirement. The ways are not
// tied to a dialect, because real files mix them.
func (r *reader) readRequirements() {
	r.readRequirementHeadings()
	r.readBugfixClauses()
	r.readIdentifiedStatements()
	r.rankRequirements()
	if r.doc.Dialect != Native {
		r.readUnlabelledRequirements()
		r.promoteOutcomes()
	}
	slices.SortStableFunc(r.doc.Requirements, func(a, b *Requirement) int { return a.Place.Start - b.Place.Start })
}

func (r *reader) addRequirement(i int, s Statement, kind RequirementKind) *Requirement {
	req := &Requirement{Statement: s, Kind: kind, Section: r.heading(i), Lens: r.notes[i].topic.lens(), IsExample: r.notes[i].topic == examplesTopic}
	r.doc.Requirements = append(r.doc.Requirements, req)
	r.requirements[&req.Bullets] = req
	r.claim(i, RequirementRole, &req.Bullets, nil)
	return req
}

func (r *reader) addCriterion(i int, req *Requirement, s Statement) {
	req.Criteria = append(req.Criteria, &s)
	req.Whole.End = max(req.Whole.End, s.Whole.End)
	r.claim(i, CriterionRole, &s.Bullets, nil)
}

// addNumberedCriterion names a criterion after its place in the list, as Kiro's "3.2" does.
func (r *reader) addNumberedCriterion(i int, req *Requirement) {
	number := max(r.blocks[i].Number, len(req.Criteria)+1)
	r.addCriterion(i, req, r.statement(i, req.ID+"."+strconv.Itoa(number)))
}

// rankRequirements keeps the name "requirement" for the document's main form. Beside Requirement
// headings or FR ids, other labelled statements are outcomes; where there is nothing else, they
// or the stories are the requirements.
func (r *reader) rankRequirements() {
	isAnswer := func(req *Requirement) bool { return req.IsAnswer() && req.Title == "" && req.Kind != Outcome }
	defer func() {
		for _, req := range r.doc.Requirements {
			if isAnswer(req) && strings.HasPrefix(req.ID, "R") || req.Kind == labelled {
				req.Kind = Required
			}
		}
	}()
	for _, kind := range []RequirementKind{Required, labelled, Story} {
		if !slices.ContainsFunc(r.doc.Requirements, func(req *Requirement) bool { return req.Kind == kind && !isAnswer(req) }) {
			continue
		}
		for _, req := range r.doc.Requirements {
			switch {
			case req.Kind == kind, r.seen.functionalID && strings.HasPrefix(req.ID, "NFR"):
				req.Kind = Required
			case req.Kind == labelled && strings.HasPrefix(req.ID, "US"):
				req.Kind = Story
			case req.Kind == labelled:
				req.Kind = Outcome
			}
		}
		return
	}
}

// promoteOutcomes makes a story's acceptance criteria its requirements, since it has no others.
func (r *reader) promoteOutcomes() {
	if len(r.doc.Tasks) > 0 && !r.plan && !slices.ContainsFunc(r.doc.Requirements, func(req *Requirement) bool { return req.Kind != Outcome }) {
		for _, req := range r.doc.Requirements {
			req.Kind = Required
		}
	}
}

// labelled is the kind of a statement whose rank is not yet known.
const labelled RequirementKind = "labelled"

// opensScenario reports whether a block starts as a Given/When/Then or EARS sentence does.
func (r *reader) opensScenario(i int) bool {
	return r.blocks[i].Kind != markdown.Code && startsWithWord(r.text(i), givenWords...)
}
