package gate

import (
	"cmp"
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/plan/work"
)

// Evidence gives each criterion the proof of its weakest check that was red, or else that of its witnesses. What a reviewer said of each is kept.
func (v Verdict) Evidence(criteria []work.Criterion, reviewed []result.Criterion) (lines []result.Criterion) {
	for _, c := range criteria {
		line := result.Find(reviewed, c.ID)
		line.Checks = c.Checks
		if slices.ContainsFunc(c.Checks, v.wasRed) {
			line.Evidence = cmp.Or(map[Proof]result.Evidence{Independent: result.Independent, SelfTested: result.SelfTested}[v.proofOf(c.Checks)], result.NoEvidence)
		} else {
			line = line.Witnessed(v.Witnesses)
		}
		lines = append(lines, line)
	}
	return lines
}

// Discredits reports whether a check is green for some other reason than the code, so that a break which it catches shows nothing.
func (v Verdict) Discredits(command string) bool {
	return v.wasRed(command) && v.Proofs[command] == Unproved
}

func (v Verdict) wasRed(command string) bool {
	_, isTried := v.Proofs[command]
	return isTried
}

func (v Verdict) proofOf(checks []string) Proof {
	var proofs []Proof
	for _, command := range checks {
		if proof, wasRed := v.Proofs[command]; wasRed {
			proofs = append(proofs, proof)
		}
	}
	if len(proofs) == 0 {
		return Unproved
	}
	if len(v.Doubts)+len(v.Changes) > 0 {
		proofs = append(proofs, SelfTested)
	}
	return slices.Min(proofs)
}
