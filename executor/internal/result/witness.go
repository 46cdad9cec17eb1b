package result

import (
	"slices"
	"strings"
)

// Claim is an agent's word that a test proves some criteria.
type Claim struct {
	Name   string   `json:"name"`
	Covers []string `json:"covers,omitempty"`
}

// Witness is a test that an approved command runs, that passes with a change and fails without it.
type Witness struct {
	Name    string   `json:"name"` // the command again, if its runner is unknown
	Command string   `json:"command"`
	Covers  []string `json:"covers,omitempty"`
	// Evidence is none if, without the change, the test fails for want of a name. It then counts only if it catches a break.
	Evidence Evidence `json:"evidence"`
	File     string   `json:"file,omitempty"`
	// IsLate says that it tests what an earlier task built, and so proves only the criteria that a reply named.
	IsLate bool `json:"late,omitempty"`
}

// Witnessed gives a criterion the evidence of its best witness, and the names of all that count.
func (c Criterion) Witnessed(witnesses []Witness) Criterion {
	c.Evidence, c.Witnesses = NoEvidence, nil
	for _, w := range witnesses {
		evidence := w.Evidence
		if !slices.Contains(w.Covers, c.ID) || evidence == NoEvidence || slices.Contains(c.Witnesses, w.Name) {
			continue
		}
		c.Witnesses = append(c.Witnesses, w.Name)
		if Weakest(c.Evidence, evidence) == c.Evidence {
			c.Evidence = evidence
		}
	}
	return c
}

// Voids reports whether a test proves nothing any more, since it was changed and no criterion calls for that.
func Voids(changes []Change, w Witness) bool {
	return slices.ContainsFunc(changes, func(c Change) bool {
		return c.Criterion == "" && (c.Test == w.Name || w.Name == w.Command && c.Command == w.Command && strings.Contains(c.Test, w.File))
	})
}

// Without returns a result without the witnesses that later changes void, and without the evidence that rested on them.
func (r Result) Without(changes []Change) *Result {
	r.Criteria = slices.Clone(r.Criteria)
	for _, w := range r.Witnesses {
		for i, c := range r.Criteria {
			if Voids(changes, w) && slices.Contains(c.Witnesses, w.Name) {
				r.Criteria[i].Evidence, r.Criteria[i].Witnesses, r.Criteria[i].Gap = NoEvidence, nil, "later work changed "+w.Name+", which proved it"
				r.Evidence = NoEvidence
			}
		}
	}
	r.Witnesses = slices.DeleteFunc(slices.Clone(r.Witnesses), func(w Witness) bool { return Voids(changes, w) })
	return &r
}
