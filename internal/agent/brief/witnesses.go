package brief

import (
	"cmp"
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
		"Add a test for each behaviour that you build, now, even if a later task is about tests; a task that builds none needs none. It must go through what users call, assert the result, and be run by "+
			strings.Join(backticked(t.Suites), " or ")+". Your tests will be run on the code as it was before, and on copies of yours with a "+
			"small fault put in for each criterion, error paths too. They must fail there. List them in your reply, each with the criteria that it proves.")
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

// Survivor is a break that a criterion's tests did not notice.
type Survivor struct {
	work.Criterion
	Path, Find, Replace string
}

// Mend writes the brief of an implementer whose work has passed, and who is to add tests.
func Mend(f *spec.Feature, survivors []Survivor, suites []string) string {
	var b page
	b.line("# Tests for " + f.Title)
	b.line("The work in the current folder has passed its review. But each edit below makes a criterion false, and the tests still pass. Add tests, through " +
		"what users call, that pass now and fail with the edit. Test the behaviour, not that one line. Change no test that is there, and no code: only tests are taken. " +
		"Pass over an edit that changes nothing a user could see.")
	for _, s := range survivors {
		b.line(Review{Feature: f}.criterion(s.Criterion))
		b.line("In " + spec.Backtick(s.Path) + ", this:\n" + Fenced(s.Find) + "\nbecomes:\n" + cmp.Or(Fenced(s.Replace), "nothing"))
	}
	b.list("Commands that run the tests", backticked(suites))
	b.section("When you finish", "Reply with one JSON object:", "{"+testsKey+"}")
	return b.String()
}
