package result

import (
	"cmp"
	"slices"

	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/distinct"
)

// Checkpoint is all that agents have said of a finished implementation so far. An attempt that
// resumes from it calls none of them again. It holds nothing from the gate, which costs only time.
type Checkpoint struct {
	Summary   string        `json:"summary,omitempty"`
	Decisions []string      `json:"decisions,omitempty"`
	Guesses   []guess.Guess `json:"guesses,omitempty"`
	Questions []string      `json:"questions,omitempty"`
	Claims    []Claim       `json:"claims,omitempty"`
	// Disputes say which of the oracle's tests the implementer holds to be wrong.
	Disputes []string `json:"disputes,omitempty"`
	// IsMended says that the implementer has been shown the breaks that survived.
	IsMended bool `json:"mended,omitempty"`
	// Each review is nil until it has passed.
	SpecReview    *SpecReview    `json:"spec_review,omitempty"`
	QualityReview *QualityReview `json:"quality_review,omitempty"`
}

// After adds what an earlier implementer said of the same work. One who only mends it knows neither its tests nor its guesses.
func (c Checkpoint) After(earlier Checkpoint) Checkpoint {
	isRestated := func(old Claim) bool {
		return slices.ContainsFunc(c.Claims, func(claim Claim) bool { return claim.Name == old.Name })
	}
	c.Claims = append(slices.DeleteFunc(slices.Clone(earlier.Claims), isRestated), c.Claims...)
	c.Summary, c.Decisions = cmp.Or(c.Summary, earlier.Summary), distinct.Append(slices.Clone(earlier.Decisions), c.Decisions...)
	c.Guesses = guess.Riskiest(slices.Concat(c.Guesses, earlier.Guesses), guess.Round)
	return c
}

// SpecReview is a spec reviewer's verdicts.
type SpecReview struct {
	Criteria    []Criterion `json:"criteria,omitempty"`
	Constraints []Criterion `json:"constraints,omitempty"`
	Extra       []string    `json:"extra,omitempty"`
	Changes     []Change    `json:"changes,omitempty"`
}

// QualityReview is what a quality reviewer remarked on without objecting.
type QualityReview struct {
	Remarks []string `json:"remarks,omitempty"`
}
