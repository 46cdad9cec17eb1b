package rules

import (
	"math"
	"slices"

	"example.com/specvise/spec"
)

// Score is the quality of a feature's plan. Each part is a share from 0 to 1, and Q is the mean
// of those that are not left out.
type Score struct {
	Q        float64 `json:"q"`
	Concrete float64 `json:"concrete"` // criteria, or else tasks, with no vague word and no open question
	Checked  float64 `json:"checked"`  // criteria that a command proves
	Covered  float64 `json:"covered"`  // criteria that a task covers
	Lenses   float64 `json:"lenses"`   // lenses that are answered
	// LeftOut marks the parts that the feature's form cannot show. In our dialect there are none.
	LeftOut Parts `json:"left_out"`
}

// Parts is a choice among the parts of a [Score].
type Parts struct {
	Concrete bool `json:"concrete"`
	Checked  bool `json:"checked"`
	Covered  bool `json:"covered"`
	Lenses   bool `json:"lenses"`
}

func (p *pass) score() Score {
	checked, covered := p.checked(), p.covered()
	var criteria []*spec.Statement
	var expected []*spec.Statement // to have a task: other tools' lists cite one kind of requirement and not the rest
	traced := p.tracedKinds()
	for _, req := range p.Requirements {
		criteria = append(criteria, req.Provable()...)
		if p.Dialect == spec.Native || traced[req.Kind] {
			expected = append(expected, req.Provable()...)
		}
	}
	s := Score{
		Concrete: p.concrete(criteria),
		Checked:  share(criteria, func(c *spec.Statement) bool { return checked[c] }),
		Covered:  share(expected, func(c *spec.Statement) bool { return covered[c] }),
		Lenses:   share(spec.Lenses(), p.isAnswered),
	}
	if p.Dialect != spec.Native {
		s.LeftOut = p.unshown(s, len(expected) > 0)
	}
	in := func(leftOut bool) float64 { return float64(oneIf(!leftOut)) }
	concrete, check, cover, lenses := in(s.LeftOut.Concrete), in(s.LeftOut.Checked), in(s.LeftOut.Covered), in(s.LeftOut.Lenses)
	s.Q = round((s.Concrete*concrete + s.Checked*check + s.Covered*cover + s.Lenses*lenses) / (concrete + check + cover + lenses))
	return s
}

// concrete judges a plan that has no criteria by its tasks, which are then all that the builder is told.
func (p *pass) concrete(criteria []*spec.Statement) float64 {
	isPlain := func(at spec.Place) bool { return !p.prose.worded.within(at) && !p.prose.open.within(at) }
	if len(criteria) == 0 {
		return share(p.Tasks, func(t *spec.Task) bool { return isPlain(t.Body) })
	}
	return share(criteria, func(c *spec.Statement) bool { return isPlain(c.Whole) })
}

// unshown finds the parts for which another tool's feature has no place. Once it has checks, citations or all the lenses, they count.
func (p *pass) unshown(s Score, isTraced bool) Parts {
	lacksSection := func(lens spec.Lens) bool { return len(p.sectionsOf(lens)) == 0 }
	out := Parts{
		Checked: s.Checked == 0,
		Covered: !isTraced,
		Lenses:  s.Lenses < 1 && slices.ContainsFunc(spec.Lenses(), lacksSection),
	}
	// Wording is checked only in English, but some part must stay.
	out.Concrete = slices.Contains(p.prose.notEnglish, p.Spec) && out != Parts{Checked: true, Covered: true, Lenses: true}
	return out
}

// isAnswered asks more than silence from the risk rule: the feature must have a section or a requirement for the lens.
func (p *pass) isAnswered(lens spec.Lens) bool {
	return !slices.ContainsFunc(p.findings, func(f Finding) bool { return f.Rule == "risk/"+string(lens) }) &&
		(slices.ContainsFunc(p.Lenses, func(s *spec.LensSection) bool { return s.Lens == lens && !s.Body.IsZero() }) ||
			slices.ContainsFunc(p.Requirements, func(req *spec.Requirement) bool { return req.Lens == lens }))
}

func share[T comparable](all []T, good func(T) bool) float64 {
	n := 0
	for _, item := range all {
		n += oneIf(good(item))
	}
	return round(float64(n) / float64(max(len(all), 1)))
}

func round(x float64) float64 { return math.Round(x*100) / 100 }
