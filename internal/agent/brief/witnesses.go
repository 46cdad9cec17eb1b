package brief

import (
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

const testsKey = `"tests": [{"name": "a test's name as its runner prints it, or the end of that", "covers": ["the id of each criterion that it proves"]}]`

// witnesses asks for the tests that give evidence where the spec has no check.
func (b *page) witnesses(t Task) {
	hasNoCheck := func(c work.Criterion) bool { return len(c.Checks) == 0 }
	if len(t.Suites) == 0 || len(t.Implied) == 0 && !slices.ContainsFunc(slices.Concat(t.Unit.Judged(), t.Unit.Opens), func(c work.Criterion) bool {
		return hasNoCheck(c) && (!c.Own || len(t.Unit.Checks()) == 0)
	}) {
		return
	}
	b.section("Prove it with tests",
		"Add a test for each behaviour that you build, now, even if a later task is about tests; a task that builds none needs none. It must assert the result, and be run by "+
			strings.Join(backticked(t.Suites), " or ")+". Your tests will also be run on the code as it was before this feature, and only one that "+
			"fails there is proof. List them in your reply, each with the criteria that it proves.")
	b.list("Ids of the criteria, of which other tasks may build some", criterionIDs(t.Feature, t.Unit, t.Implied))
}

// criterionIDs are those that a unit's tests may prove. Some forms of spec do not show theirs, so each gets its first words.
func criterionIDs(f *spec.Feature, u *work.Unit, implied []string) (lines []string) {
	var ids []string
	for _, t := range u.Tasks {
		for _, c := range f.Covered(t) {
			ids = distinct.Append(ids, c.ID)
		}
	}
	for _, id := range append(ids, implied...) {
		line := spec.Backtick(id)
		if s, _ := f.Statement(id); s != nil && !strings.Contains(id, " ") && !strings.Contains(s.Whole.Quote(), id) {
			words := strings.Fields(s.Text)
			line += " " + strings.Join(words[:min(len(words), 12)], " ") + " …"
		}
		lines = append(lines, line)
	}
	return lines
}

// implied quotes the requirements that no task cites, unless the brief holds the whole spec.
func (b *page) implied(f *spec.Feature, u *work.Unit, ids []string) {
	if len(u.Requirements) == 0 {
		return
	}
	var texts []string
	for _, id := range ids {
		if _, req := f.Statement(id); req != nil && !slices.Contains(u.Requirements, req) {
			texts = distinct.Append(texts, req.Whole.Quote())
		}
	}
	b.section("Requirements that no task cites, and that bind the whole feature", texts...)
}
