package attempt

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

type specReply struct {
	Criteria []struct {
		ID       string       `json:"id"`
		Verdict  string       `json:"verdict"`
		Built    string       `json:"built"`
		Evidence []string     `json:"evidence"`
		Gap      string       `json:"gap"`
		Tests    []string     `json:"tests"`
		Break    *result.Edit `json:"break"`
	} `json:"criteria"`
	Changes []result.Change `json:"changes"`
	Extra   []string        `json:"extra"`
}

// Ruling is a spec review that has been checked.
type Ruling struct {
	result.SpecReview
	Void string // what is wrong with it, if anything
}

func (r Ruling) findings() []string {
	var findings []string
	for _, c := range slices.Concat(r.Criteria, r.Constraints) {
		if c.IsGap() {
			findings = append(findings, DescribeGap(c))
		}
	}
	for _, c := range r.Changes {
		if c.Criterion == "" {
			findings = append(findings, "the spec reviewer found no criterion that calls for this: "+c.String())
		}
	}
	return findings
}

// DescribeGap words a gap for the next attempt.
func DescribeGap(c result.Criterion) string {
	return fmt.Sprintf("the spec reviewer found %s %s: %s", c.ID, c.Verdict, cmp.Or(c.Gap, "no reason was given"))
}

func (reply specReply) checked(review brief.Review, linesOf func(file string) int) Ruling {
	v, given := Ruling{SpecReview: result.SpecReview{Extra: bounded(reply.Extra)}}, map[string]result.Criterion{}
	for _, c := range reply.Criteria {
		// Of two verdicts on one id, the worse stands.
		if id := strings.ToLower(strings.TrimSpace(c.ID)); given[id].Verdict == "" || c.Verdict != result.Met {
			given[id] = result.Criterion{
				Verdict: c.Verdict, Built: sentence.Shorten(c.Built, 1000), Where: bounded(c.Evidence), Gap: sentence.Shorten(c.Gap, 1000), Tests: bounded(c.Tests), Edit: c.Break,
			}
		}
	}
	var problems []string
	take := func(id string, needed bool) (result.Criterion, bool) {
		c, ok := given[strings.ToLower(id)]
		c.ID = id
		if _, req := review.Feature.Statement(id); c.Verdict == result.Context && (req == nil || req.Kind != spec.Passage) {
			ok = false // only a passage can be context
		}
		if !ok && needed {
			problems = append(problems, "there is no verdict on "+id)
		}
		return c, ok
	}
	for i, criterion := range slices.Concat(review.Criteria, review.Settled) {
		c, ok := take(criterion.ID, !review.MayPassOver && i < len(review.Criteria))
		var unsound []string
		if ok && c.Verdict == result.Met && i < len(review.Criteria) {
			unsound = checkCitations(c, linesOf)
		}
		if problems = append(problems, unsound...); ok && len(unsound) == 0 {
			v.Criteria = append(v.Criteria, c)
		}
	}
	for _, constraint := range review.Constraints {
		if c, ok := take(constraint.ID, !review.MayPassOver); ok {
			c.Tests, c.Edit = nil, nil
			v.Constraints = append(v.Constraints, c)
		}
	}
	v.Changes, v.Void = reply.rulingsOn(review), strings.Join(problems, "; ")
	return v
}

// rulingsOn gives the changed tests that the reply rules on. A criterion that the feature does not have is none.
func (reply specReply) rulingsOn(review brief.Review) (ruled []result.Change) {
	for _, c := range review.Changes {
		at := slices.IndexFunc(reply.Changes, func(said result.Change) bool { return said.Test == c.Test || testrun.IsCalled(c.Test, said.Test) })
		if at < 0 {
			continue
		}
		id := strings.TrimSpace(reply.Changes[at].Criterion)
		if s, _ := review.Feature.Statement(id); s == nil && id != result.Refactored && review.Feature.Task(strings.TrimPrefix(id, "task ")) == nil {
			id = ""
		}
		ruled = append(ruled, result.Change{Test: c.Test, IsLost: c.IsLost, Criterion: id})
	}
	return ruled
}

func checkCitations(c result.Criterion, linesOf func(file string) int) (problems []string) {
	if len(c.Where) == 0 {
		return []string{c.ID + " is called met without a line being cited"}
	}
	for _, at := range c.Where {
		if file, line := result.SplitCitation(at); line < 1 || line > linesOf(file) {
			problems = append(problems, fmt.Sprintf("%s cites %s, which is not a line that exists (cite as path:line, from the repository's root)", c.ID, at))
		}
	}
	return problems
}

// lineCounter reads each file of a tree once. One that is not there has no lines.
func lineCounter(ctx context.Context, repo *git.Repo, tree string) func(file string) int {
	counts := map[string]int{}
	return func(file string) int {
		if _, known := counts[file]; !known {
			content, _ := repo.Read(ctx, tree+":"+file)
			counts[file] = len(slices.Collect(bytes.Lines(content)))
		}
		return counts[file]
	}
}
