package gate

import (
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/work"
)

// Evidence gives each criterion its best proof, and the whole the weakest of those. What a reviewer said of each is kept.
func (v Verdict) Evidence(criteria []work.Criterion, reviewed []result.Criterion) ([]result.Criterion, result.Evidence) {
	var lines []result.Criterion
	weakest := result.Independent
	for _, c := range criteria {
		line, best := result.Find(reviewed, c.ID), Unproved
		for _, command := range c.Checks {
			best = max(best, v.Proofs[command])
		}
		switch {
		case best == Independent:
			line.Evidence = result.Independent
		case best == SelfTested, best == OnlyUnbuilt && line.Cites(func(file string) bool { return IsTestSide(file, c.Checks) }):
			line.Evidence = result.SelfTested
		default:
			line.Evidence = result.NoEvidence
		}
		lines, weakest = append(lines, line), result.Weakest(weakest, line.Evidence)
	}
	return lines, weakest
}
