package work

import (
	"slices"

	"example.com/specvise/spec"
)

// SpecCriteria lists every criterion of the spec, in its order.
func (p *Plan) SpecCriteria() (criteria []Criterion) {
	for _, req := range p.Feature.Demands() {
		for _, c := range req.Provable() {
			criteria = append(criteria, Criterion{ID: c.ID, Text: c.Text, Requirement: req.ID})
		}
	}
	return criteria
}

// Uncited sorts the criteria that no unit covers. Implied are those of a kind that the task list does not cite,
// and so is meant to build all the same. Uncovered are those that it visibly leaves out, as its approval showed.
func (p *Plan) Uncited() (implied, uncovered []Criterion) {
	f := p.Feature
	isPlanned, isLeftOut, isTraced := map[string]bool{}, map[string]bool{}, map[spec.RequirementKind]bool{}
	for _, t := range f.Tasks {
		for _, c := range f.Covered(t) {
			isPlanned[c.ID] = isPlanned[c.ID] || p.byTask[t] != nil
			isLeftOut[c.ID] = isLeftOut[c.ID] || t.Optional || t.Dropped
		}
		for _, ref := range t.Covers {
			if _, req := f.Statement(ref.ID); req != nil && (f.TaskList.Dialect == spec.Native || !ref.Informal && req.Lens == "") {
				isTraced[req.Kind] = true
			}
		}
	}
	for _, c := range slices.DeleteFunc(p.SpecCriteria(), func(c Criterion) bool { return isPlanned[c.ID] }) {
		if _, req := f.Statement(c.ID); isLeftOut[c.ID] || req.Kind != spec.Passage && isTraced[req.Kind] {
			uncovered = append(uncovered, c)
		} else {
			implied = append(implied, c)
		}
	}
	return implied, uncovered
}
