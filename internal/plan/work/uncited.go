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

// HasCriteriaDue reports whether a unit is the one to prove some criterion. Without a spec, its own text is that.
func (p *Plan) HasCriteriaDue(u *Unit) bool {
	return len(p.Feature.Requirements)+len(p.Feature.Passages) == 0 || slices.ContainsFunc(u.Judged(), func(c Criterion) bool { return !c.Own })
}

// LastCriteria sorts the spec's criteria for the last review, given the units that had one of their own. Open are those that none ruled on.
// Settled are those of any but the last unit to land, since the work may have broken them later.
func (p *Plan) LastCriteria(reviewed []*Unit, last *Unit) (open, settled []Criterion) {
	ruledWith := map[string]*Unit{}
	for _, u := range reviewed {
		for _, c := range u.Judged() {
			ruledWith[c.ID] = u
		}
	}
	for _, c := range p.SpecCriteria() {
		if u := ruledWith[c.ID]; u == nil {
			open = append(open, c)
		} else if u != last {
			settled = append(settled, c)
		}
	}
	return open, settled
}

// Covered is the set of the ids of the criteria that some task covers.
func Covered(f *spec.Feature) map[string]bool {
	covered := map[string]bool{}
	for _, t := range f.Tasks {
		for _, c := range f.Covered(t) {
			covered[c.ID] = true
		}
	}
	return covered
}
