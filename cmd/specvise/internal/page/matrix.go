package page

import (
	"strings"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/executor"
)

// matrixRow follows one criterion from its requirement, through its tasks, to its checks.
type matrixRow struct {
	Requirement, ID, Said string
	Tasks, Checks         []string
	Badge                 badge
}

var uncovered = badge{"weak", "–", "not cited"}

// Matrix has the spec's criteria in their order, then the tasks that are judged by their own text.
func (v view) Matrix() (rows []matrixRow) {
	rowOf := map[string]int{}
	for i, c := range v.Coverage {
		// An OpenSpec scenario's id repeats its requirement's name.
		row := matrixRow{Requirement: c.Requirement, ID: strings.TrimPrefix(c.Criterion, c.Requirement+"/"), Said: c.Said, Tasks: c.Tasks, Badge: uncovered}
		switch result := c.Result; {
		case result.Verdict == "missing", result.Verdict == "partial":
			row.Badge = badge{"bad", "✕", result.Verdict}
		case result.Verdict == "met", result.Evidence != executor.NoEvidence:
			row.Checks, row.Badge = render.Proof(result), byEvidence[result.Evidence]
		}
		rows, rowOf[c.Criterion] = append(rows, row), i
	}
	for _, t := range v.Tasks {
		for _, c := range t.Criteria {
			i, inSpec := rowOf[c.ID]
			if !inSpec {
				i, rows = len(rows), append(rows, matrixRow{ID: c.ID, Said: c.Said, Tasks: []string{t.ID}})
			}
			rows[i].Checks, rows[i].Badge = render.Proof(c), v.ProofOf(t, c)
		}
	}
	return rows
}
