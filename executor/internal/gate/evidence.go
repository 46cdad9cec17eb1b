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
			line.Evidence = v.ceiling()
			for _, command := range c.Checks {
				line.Evidence = result.Weakest(line.Evidence, cmp.Or(v.Proofs[command], line.Evidence))
			}
		} else {
			line = line.Witnessed(v.Witnesses)
		}
		lines = append(lines, line)
	}
	return lines
}

// Discredits reports whether a check is green for some other reason than the code, so that a break which it catches shows nothing.
func (v Verdict) Discredits(command string) bool { return v.Proofs[command] == discredited }

func (v Verdict) wasRed(command string) bool { return v.Proofs[command] != "" }

// ceiling is the most evidence that the change can have. Doubts and changed tests lower it.
func (v Verdict) ceiling() result.Evidence {
	if len(v.Doubts)+len(v.Changes) > 0 {
		return result.SelfTested
	}
	return result.Independent
}
