package planner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/spec"
)

// task is a task being planned.
type task struct {
	id, title, section   string
	stage                stage
	parts                []part
	covers, needs, files []string
	bullets              []string // further lines, written as they are
	mark                 string   // in its box
	depth                int
	tokens               int // of its criteria
}

// lead is the requirement that the task is for. Others may have joined it.
func (t *task) lead() *spec.Requirement { return t.parts[0].req }

// part is one criterion and its requirement.
type part struct {
	req       *spec.Requirement
	criterion *spec.Statement
}

// cutter cuts a feature's requirements and passages into tasks, in the spec's order.
type cutter struct {
	sizing
	offLimits []string // what is protected, and the feature's own files
	room      int      // in tokens, for a task's criteria and files
}

func newCutter(s sizing) *cutter {
	f := s.feature
	c := &cutter{sizing: s, offLimits: f.Protected(), room: s.config.Window().Budget() - budget.Overhead - budget.Tokens(brief.CommonPart(f))}
	for _, doc := range f.Docs {
		c.offLimits = append(c.offLimits, s.config.Relative(doc.Path))
	}
	return c
}

// cut makes a task of each criterion that is not yet covered, and then packs them. Each size packs
// the tasks of the size below, so a coarser plan never has more tasks.
func (c *cutter) cut(covered map[string]bool) []*task {
	tasks := c.perCriterion(covered)
	if c.granularity != tasksize.Fine {
		tasks = c.packed(tasks)
	}
	for _, t := range tasks {
		t.covers, t.title = coverIDs(t.parts), titleOf(t.parts)
	}
	return tasks
}

func (c *cutter) perCriterion(covered map[string]bool) []*task {
	var tasks []*task
	demands := c.feature.Demands()
	slices.SortStableFunc(demands, func(a, b *spec.Requirement) int { return int(stageOf(a) - stageOf(b)) })
	for _, req := range demands {
		for _, criterion := range req.Provable() {
			if covered[criterion.ID] {
				continue
			}
			t := &task{stage: stageOf(req), section: sectionOf(req), parts: []part{{req, criterion}}, tokens: budget.Tokens(criterion.Whole.Quote())}
			files := c.filesOf(req, criterion)
			t.files = files[:min(len(files), c.limits.Files)]
			if criterion.Done || req.Done {
				t.mark = "x"
			}
			tasks = append(tasks, t)
		}
	}
	return tasks
}

func (c *cutter) packed(criteria []*task) []*task {
	limits, medium := c.limits, c.config.LimitsOf(tasksize.Medium)
	medium = tasksize.Limits{Criteria: min(medium.Criteria, limits.Criteria), Files: min(medium.Files, limits.Files)}
	isCoarse := c.granularity == tasksize.Coarse

	requirements := c.pack(criteria, medium, func(a, b *task) bool {
		return a.lead() == b.lead() || a.stage == outcomes && b.stage == outcomes || isProse(a.lead()) && b.stage == behaviour
	})
	tasks := c.harden(requirements, medium)
	if isCoarse {
		tasks = c.harden(c.pack(tasks, limits, shareASection), limits)
	}
	tasks = c.pack(tasks, limits, func(a, b *task) bool { return a.stage == hardening && b.stage == hardening })
	if isSmall(c.feature) && (isCoarse || len(tasks) > mostInSmall) {
		whole := c.pack(requirements, limits, func(a, b *task) bool { return b.stage <= hardening || isCoarse && shareASection(a, b) })
		if len(whole) < len(tasks) {
			return whole
		}
	}
	return tasks
}

func shareASection(a, b *task) bool {
	if a.stage == hardening {
		return false
	}
	return a.lead() == b.lead() || a.section == b.section && a.lead().Place.Doc == b.lead().Place.Doc && a.stage != journeys
}

// mostInSmall is how many requirements a small feature has besides its lens answers, and how many tasks it should take.
const mostInSmall = 2

func isSmall(f *spec.Feature) bool {
	return len(slices.DeleteFunc(f.Demands(), (*spec.Requirement).IsAnswer)) <= mostInSmall
}

// pack joins neighbours that belong together.
func (c *cutter) pack(tasks []*task, limits tasksize.Limits, together func(a, b *task) bool) []*task {
	var packed []*task
	for _, t := range tasks {
		if n := len(packed); n > 0 && together(packed[n-1], t) {
			if both := c.joined(packed[n-1], t, limits); both != nil {
				packed[n-1] = both
				continue
			}
		}
		packed = append(packed, t)
	}
	return packed
}

// harden moves each answer into the last task that builds what it cites, or else into the last that builds anything, if that has room.
func (c *cutter) harden(tasks []*task, limits tasksize.Limits) []*task {
	var kept []*task
	last, lastBuilder := map[*spec.Requirement]int{}, -1
	for _, t := range tasks {
		if t.stage == hardening && isWhole(t.parts) && lastBuilder >= 0 {
			host := -1
			for _, req := range c.feature.Cited(t.lead().Whole) {
				if at, isBuilt := last[req]; isBuilt {
					host = max(host, at)
				}
			}
			if host < 0 {
				host = lastBuilder
			}
			if both := c.joined(kept[host], t, limits); both != nil {
				kept[host] = both
				continue
			}
		}
		if t.stage == behaviour {
			lastBuilder = len(kept)
			for _, p := range t.parts {
				last[p.req] = len(kept)
			}
		}
		kept = append(kept, t)
	}
	return kept
}

// joined is two tasks as one, or nil if that would be over the limits or the budget.
func (c *cutter) joined(a, b *task, limits tasksize.Limits) *task {
	both := *a
	both.parts, both.files, both.tokens = slices.Concat(a.parts, b.parts), distinct.Append(slices.Clone(a.files), b.files...), a.tokens+b.tokens
	isTooLarge := sizeOf(c.feature, both.parts) > limits.Criteria || len(both.files) > limits.Files
	if a.mark != b.mark || isTooLarge || both.tokens+c.tokensOf(both.files) > c.room {
		return nil
	}
	return &both
}

func sizeOf(f *spec.Feature, parts []part) int {
	return f.Size(each.Of(parts, func(p part) *spec.Statement { return p.criterion }))
}

// byRequirement splits parts into the runs that share a requirement.
func byRequirement(parts []part) [][]part {
	var runs [][]part
	for i, p := range parts {
		if i == 0 || parts[i-1].req != p.req {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], p)
	}
	return runs
}

func isWhole(run []part) bool { return len(run) == len(run[0].req.Provable()) }

// coverIDs names a requirement where a task has all of it, and criteria otherwise.
func coverIDs(parts []part) []string {
	var ids []string
	for _, run := range byRequirement(parts) {
		if isWhole(run) {
			ids = append(ids, run[0].req.ID)
			continue
		}
		for _, p := range run {
			ids = append(ids, p.criterion.ID)
		}
	}
	return ids
}

// filesOf gives the files that a criterion or its requirement names for the work. Those in prose count only if they
// are there, since a name may as well be one that the product reads or writes.
func (c *cutter) filesOf(req *spec.Requirement, criterion *spec.Statement) []string {
	isListed := strings.Contains(req.Whole.Source(), "Files:")
	return slices.DeleteFunc(distinct.Append(slices.Clone(criterion.Files), req.Files...), func(file string) bool {
		if glob.Any(c.offLimits, strings.TrimSuffix(file, "/")) {
			return true
		}
		info, err := os.Stat(c.config.Resolve(file))
		return !isListed && (!filepath.IsLocal(file) || err != nil || info.IsDir())
	})
}

func (s sizing) tokensOf(files []string) (total int) {
	for _, file := range files {
		total += budget.FileTokens(s.config.Resolve(file))
	}
	return total
}
