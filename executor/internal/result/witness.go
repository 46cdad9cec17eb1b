package result

import "slices"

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
	// Evidence is none if the test merely fails to build without the change. It then counts once
	// a reviewer cites File, whose tests begin at Line.
	Evidence Evidence `json:"evidence"`
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitempty"`
	// IsLate says that it tests what an earlier task built, and so proves only the criteria that a reply named.
	IsLate bool `json:"late,omitempty"`
}

func (w Witness) given(ruling Criterion) Evidence {
	isCited := slices.ContainsFunc(ruling.Where, func(at string) bool {
		file, line := SplitCitation(at)
		return file == w.File && line >= w.Line
	})
	if w.Evidence == NoEvidence && isCited {
		return SelfTested
	}
	return w.Evidence
}

// Witnessed gives a criterion the evidence of its best witness, and the names of all that count.
func (c Criterion) Witnessed(witnesses []Witness) Criterion {
	c.Evidence, c.Witnesses = NoEvidence, nil
	for _, w := range witnesses {
		evidence := w.given(c)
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
