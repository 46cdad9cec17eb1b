package work

import (
	"slices"
	"sync"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/spec"
)

// Criterion is one thing to prove.
type Criterion struct {
	ID          string
	Text        string
	Checks      []string
	Requirement string
	Umbrella    bool  // a requirement that has checks beside its criteria
	Own         bool  // a task's own text
	Opener      *Unit // the first unit that covers it
}

// IDs lists those of some criteria.
func IDs(criteria []Criterion) []string {
	return each.Of(criteria, func(c Criterion) string { return c.ID })
}

// Checks lists the commands that must be green after the unit, each once.
func (u *Unit) Checks() []string {
	var checks []string
	for _, c := range u.Due {
		checks = distinct.Append(checks, c.Checks...)
	}
	return checks
}

// Judged returns what the unit's evidence rests on: its due criteria, or its own text if none is
// due. A criterion without a check of its own relies on its requirement's, or else on the task's.
func (u *Unit) Judged() []Criterion {
	var judged, own []Criterion
	var ownChecks []string
	for _, c := range u.Due {
		if c.Own {
			own, ownChecks = append(own, c), append(ownChecks, c.Checks...)
		} else if !c.Umbrella {
			judged = append(judged, c)
		}
	}
	for i, c := range judged {
		for _, umbrella := range u.Due {
			if len(judged[i].Checks) == 0 && umbrella.Umbrella && umbrella.ID == c.Requirement {
				judged[i].Checks, judged[i].Opener = umbrella.Checks, umbrella.Opener
			}
		}
		if len(judged[i].Checks) == 0 {
			judged[i].Checks, judged[i].Opener = ownChecks, u
		}
	}
	if len(judged) == 0 {
		return own
	}
	return judged
}

// assignCriteria makes each criterion due with the last unit that covers it. The checks of a
// requirement that has criteria, or of a task that has subtasks, are shared in the same way.
func (p *Plan) assignCriteria(done []string) {
	type shared struct {
		Criterion
		units []*Unit
	}
	var order []*shared
	ends := sync.OnceValue(func() []*Unit { return p.ends(done) })
	byBullets := map[*spec.Bullets]*shared{}
	cover := func(u *Unit, b *spec.Bullets, c Criterion) {
		s := byBullets[b]
		if s == nil {
			c.Checks = commands(b.Checks)
			s = &shared{Criterion: c}
			byBullets[b], order = s, append(order, s)
		}
		s.units = distinct.Append(s.units, u)
	}
	coverCriterion := func(u *Unit, c *spec.Statement) {
		_, req := p.Feature.Statement(c.ID)
		cover(u, &c.Bullets, Criterion{ID: c.ID, Text: c.Text, Requirement: req.ID})
		if len(req.Checks) > 0 {
			cover(u, &req.Bullets, Criterion{ID: req.ID, Text: req.Text, Umbrella: true})
		}
	}
	for _, u := range p.Units {
		for _, t := range u.Tasks {
			for _, c := range p.Feature.Covered(t) {
				coverCriterion(u, c)
			}
			for ancestor := t; ancestor != nil; ancestor = ancestor.Parent {
				if ancestor == t || ancestor.IsGroup() && len(ancestor.Checks) > 0 {
					cover(u, &ancestor.Bullets, Criterion{ID: p.ownID(ancestor), Text: ancestor.Title, Own: true})
				}
			}
		}
	}
	for _, c := range p.Feature.CheckedButUncited() {
		for _, u := range ends() {
			coverCriterion(u, c)
		}
	}
	for _, s := range order {
		open := slices.DeleteFunc(slices.Clone(s.units), func(u *Unit) bool { return slices.Contains(done, u.ID) })
		if len(open) == 0 {
			open = s.units
		}
		last := open[len(open)-1]
		s.Opener = open[0]
		s.Opener.Opens, last.Due = append(s.Opener.Opens, s.Criterion), append(last.Due, s.Criterion)
		for _, u := range open {
			if u.Kind != spec.ManualTask && len(s.Checks) > 0 {
				last.need(u) // or a parallel run would check the criterion before its work is in
			}
		}
	}
	rank := map[bool]int{true: 1}
	for _, u := range p.Units {
		slices.SortStableFunc(u.Due, func(a, b Criterion) int { return rank[a.Own] - rank[b.Own] })
	}
}

// ends returns the first and the last unit that an agent has to build, and has the last wait for all the others.
func (p *Plan) ends(done []string) []*Unit {
	open := slices.DeleteFunc(slices.Clone(p.Units), func(u *Unit) bool { return u.Kind != spec.CodeTask || slices.Contains(done, u.ID) })
	if len(open) == 0 {
		open = p.Units
	}
	if len(open) == 0 {
		return nil
	}
	last := open[len(open)-1]
	for _, u := range open {
		last.need(u)
	}
	return []*Unit{open[0], last}
}

// ownID keeps Kiro's task 1.1 apart from its criterion 1.1.
func (p *Plan) ownID(t *spec.Task) string {
	if s, _ := p.Feature.Statement(t.ID); s != nil {
		return "task " + t.ID
	}
	return t.ID
}

// Key names a criterion in a way that changes when its text does.
func (c Criterion) Key() string { return Hash(c.ID, c.Text) }
