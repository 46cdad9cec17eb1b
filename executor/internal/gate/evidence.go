package gate

import (
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/plan/work"
)

// Evidence gives each criterion the proof of its weakest check that was red, or else that of its witnesses,
// and the whole the weakest of those. What a reviewer said of each is kept.
func (v Verdict) Evidence(criteria []work.Criterion, reviewed []result.Criterion) ([]result.Criterion, result.Evidence) {
	var lines []result.Criterion
	weakest := result.Independent
	for _, c := range criteria {
		line, proof := result.Find(reviewed, c.ID), v.proofOf(c.Checks)
		if line.Verdict == result.Context {
			lines = append(lines, line)
			continue
		}
		line.Checks = c.Checks
		switch {
		case !slices.ContainsFunc(c.Checks, v.wasRed):
			line = line.Witnessed(v.Witnesses)
		case proof == Independent:
			line.Evidence = result.Independent
		case proof == SelfTested, proof == OnlyUnbuilt && line.Cites(func(file string) bool { return IsTestSide(file, c.Checks) }):
			line.Evidence = result.SelfTested
		default:
			line.Evidence = result.NoEvidence
		}
		lines, weakest = append(lines, line), result.Weakest(weakest, line.Evidence)
	}
	return lines, weakest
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
	if len(v.Doubts) > 0 {
		proofs = append(proofs, SelfTested)
	}
	return slices.Min(proofs)
}
