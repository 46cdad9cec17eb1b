package executor

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/internal/work"
)

type specReply struct {
	Criteria []struct {
		ID       string   `json:"id"`
		Verdict  string   `json:"verdict"`
		Built    string   `json:"built"`
		Evidence []string `json:"evidence"`
		Gap      string   `json:"gap"`
	} `json:"criteria"`
	Extra []string `json:"extra"`
}

const met = "met"

// verdicts is a spec review that has been checked.
type verdicts struct {
	criteria, constraints []journal.Criterion
	extra                 []string
	void                  string // why it is no review at all
}

func (v verdicts) findings() []string {
	if v.void != "" {
		return []string{"the spec review gave no usable verdict: " + v.void}
	}
	var findings []string
	for _, c := range slices.Concat(v.criteria, v.constraints) {
		if c.Verdict != met {
			findings = append(findings, describeGap(c))
		}
	}
	return findings
}

func describeGap(c journal.Criterion) string {
	return fmt.Sprintf("the spec reviewer found %s %s: %s", c.ID, c.Verdict, cmp.Or(c.Gap, "no reason was given"))
}

func (r *run) checkReply(ctx context.Context, reply specReply, tree string, required, shown []work.Criterion) verdicts {
	v, given := verdicts{extra: bounded(reply.Extra)}, map[string]journal.Criterion{}
	for _, c := range reply.Criteria {
		// Of two verdicts on one id, the worse stands.
		if id := strings.ToLower(strings.TrimSpace(c.ID)); given[id].Verdict == "" || c.Verdict != met {
			given[id] = journal.Criterion{Verdict: c.Verdict, Built: sentence.Shorten(c.Built, 1000), Where: bounded(c.Evidence), Gap: sentence.Shorten(c.Gap, 1000)}
		}
	}
	var problems []string
	take := func(id string, needed bool) (journal.Criterion, bool) {
		c, ok := given[strings.ToLower(id)]
		if c.ID = id; !ok && needed {
			problems = append(problems, "there is no verdict on "+id)
		}
		return c, ok
	}
	lines := map[string]int{}
	for _, criterion := range shown {
		needed := slices.ContainsFunc(required, func(c work.Criterion) bool { return c.ID == criterion.ID })
		if c, ok := take(criterion.ID, needed); ok {
			if v.criteria = append(v.criteria, c); c.Verdict == met && needed {
				problems = append(problems, r.checkCitations(ctx, tree, c, lines)...)
			}
		}
	}
	for _, constraint := range r.feature.Constraints {
		if c, ok := take(constraint.ID, true); ok {
			v.constraints = append(v.constraints, c)
		}
	}
	if len(problems) > 0 {
		return verdicts{void: strings.Join(problems, "; ")}
	}
	return v
}

func (r *run) checkCitations(ctx context.Context, tree string, c journal.Criterion, lines map[string]int) (problems []string) {
	if len(c.Where) == 0 {
		return []string{c.ID + " is called met without a line being cited"}
	}
	for _, at := range c.Where {
		file, line := splitCitation(at)
		if _, known := lines[file]; !known {
			content, _ := r.repo.Read(ctx, tree+":"+file)
			if lines[file] = bytes.Count(content, []byte("\n")); len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
				lines[file]++
			}
		}
		if line < 1 || line > lines[file] {
			problems = append(problems, fmt.Sprintf("%s cites %s, which is not a line that exists (cite as path:line, from the repository's root)", c.ID, at))
		}
	}
	return problems
}

// splitCitation reads "path:12", and also "path:12-20 a remark".
func splitCitation(at string) (file string, line int) {
	for i := range len(at) - 1 {
		if rest := at[i+1:]; at[i] == ':' && rest[0] >= '0' && rest[0] <= '9' {
			line, _ = strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
			return strings.TrimPrefix(strings.Trim(at[:i], "` "), "./"), line
		}
	}
	return at, 0
}
