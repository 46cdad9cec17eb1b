package rules

import (
	"math"
	"slices"

	"example.com/specvise/spec"
)

// Score is the quality of a feature's plan. Each part is a share from 0 to 1, and Q is their mean.
type Score struct {
	Q        float64 `json:"q"`
	Concrete float64 `json:"concrete"` // criteria with no vague word and no open question
	Checked  float64 `json:"checked"`  // criteria that a command proves
	Covered  float64 `json:"covered"`  // criteria that a task covers
	Lenses   float64 `json:"lenses"`   // lenses that are answered
}

func (p *pass) score() Score {
	checked, covered := p.checked(), p.covered()
	var criteria []*spec.Statement
	for _, req := range p.Requirements {
		criteria = append(criteria, req.Provable()...)
	}
	s := Score{
		Concrete: share(criteria, func(c *spec.Statement) bool { return !p.isVagueWithin(c.Whole) && !p.prose.hasWording(c.Whole) }),
		Checked:  share(criteria, func(c *spec.Statement) bool { return checked[c] }),
		Covered:  share(criteria, func(c *spec.Statement) bool { return covered[c] }),
		Lenses:   share(spec.Lenses(), p.isAnswered),
	}
	s.Q = round((s.Concrete + s.Checked + s.Covered + s.Lenses) / 4)
	return s
}

// isAnswered asks more than silence from the risk rule: the feature must have a section or a requirement for the lens.
func (p *pass) isAnswered(lens spec.Lens) bool {
	return !slices.ContainsFunc(p.findings, func(f Finding) bool { return f.Rule == "risk/"+string(lens) }) &&
		(slices.ContainsFunc(p.Lenses, func(s *spec.LensSection) bool { return s.Lens == lens && !s.Body.IsZero() }) ||
			slices.ContainsFunc(p.Requirements, func(req *spec.Requirement) bool { return req.Lens == lens }))
}

func share[T any](all []T, good func(T) bool) float64 {
	n := 0
	for _, item := range all {
		if good(item) {
			n++
		}
	}
	return round(float64(n) / float64(max(len(all), 1)))
}

func round(x float64) float64 { return math.Round(x*100) / 100 }
