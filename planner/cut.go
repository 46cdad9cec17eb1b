package planner

import (
	"slices"
	"strconv"

	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/tasksize"
	"example.com/specvise/spec"
)

// task is a task being planned.
type task struct {
	id, title, section string
	stage              stage
	parts              []part
	covers             []string
	files              []string
	needs              []*task
	bullets            []string // further lines, written as they are
	mark               string   // in its box
	depth              int
	tokens             int // of its criteria
}

// lead is the requirement that the task is for. Others may have joined it.
func (t *task) lead() *spec.Requirement { return t.parts[0].req }

// part is one criterion and its requirement.
type part struct {
	req       *spec.Requirement
	criterion *spec.Statement
}

// cutter cuts a feature's requirements into tasks.
type cutter struct {
	feature  *spec.Feature
	sizing   sizing
	order    buildOrder
	hardened map[*spec.Requirement][]*spec.Requirement
	finder   *fileFinder
	room     int // in tokens, for a task's criteria and files
}

func newCutter(f *spec.Feature, s sizing) *cutter {
	order := newBuildOrder(f)
	return &cutter{
		feature: f, sizing: s, order: order, hardened: hardened(f, order), finder: newFileFinder(f, s.config),
		room: s.config.Window().Budget() - budget.Overhead - budget.Tokens(brief.CommonPart(f)),
	}
}

// cut makes a task of each criterion that is not yet covered, and then packs them. Each size packs
// the tasks of the size below, so a coarser plan never has more tasks.
func (c *cutter) cut(covered map[*spec.Statement]bool) []*task {
	tasks := c.perCriterion(covered)
	if c.sizing.granularity != tasksize.Fine {
		tasks = c.packed(tasks)
	}
	for _, t := range tasks {
		t.covers, t.title = coverIDs(t.parts), titleOf(t.parts)
	}
	return tasks
}

func (c *cutter) perCriterion(covered map[*spec.Statement]bool) []*task {
	var tasks []*task
	for _, req := range c.order.requirements {
		for _, criterion := range req.Provable() {
			if covered[criterion] {
				continue
			}
			t := &task{stage: c.order.stage[req], parts: []part{{req, criterion}}, tokens: budget.Tokens(criterion.Whole.Quote())}
			t.section = sectionOf(req, t.stage)
			files := c.finder.filesFor(req, criterion)
			t.files = files[:min(len(files), c.sizing.limits.Files)]
			if criterion.Done || req.Done {
				t.mark = "x"
			}
			tasks = append(tasks, t)
		}
	}
	return tasks
}

func (c *cutter) packed(criteria []*task) []*task {
	limits, medium := c.sizing.limits, c.sizing.config.LimitsOf(tasksize.Medium)
	medium = tasksize.Limits{Criteria: min(medium.Criteria, limits.Criteria), Files: min(medium.Files, limits.Files)}
	isCoarse := c.sizing.granularity == tasksize.Coarse

	requirements := c.pack(criteria, medium, func(a, b *task) bool {
		return a.lead() == b.lead() || a.stage == outcomes && b.stage == outcomes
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
	n := 0
	for _, req := range f.Requirements {
		if !req.IsAnswer() {
			n++
		}
	}
	return n <= mostInSmall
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

// harden moves each lens answer into the task that it hardens, if that is known and has room.
func (c *cutter) harden(tasks []*task, limits tasksize.Limits) []*task {
	var kept []*task
	last, builders := map[*spec.Requirement]int{}, 0
	for _, t := range tasks {
		if host := c.hostOf(t, last, builders); host >= 0 {
			if both := c.joined(kept[host], t, limits); both != nil {
				kept[host] = both
				continue
			}
		}
		if t.stage <= behaviour {
			builders++
			for _, p := range t.parts {
				last[p.req] = len(kept)
			}
		}
		kept = append(kept, t)
	}
	return kept
}

// hostOf is the index of the task after which all that a lens answer hardens is built, or -1.
func (c *cutter) hostOf(t *task, last map[*spec.Requirement]int, builders int) int {
	if t.stage != hardening || !isWhole(t.parts) {
		return -1
	}
	host := -1
	if builders == 1 {
		host = 0
	}
	for _, req := range c.hardened[t.lead()] {
		at, isBuilt := last[req]
		if !isBuilt {
			return -1
		}
		host = max(host, at)
	}
	return host
}

// joined is two tasks as one, or nil if that would be over the limits or the budget.
func (c *cutter) joined(a, b *task, limits tasksize.Limits) *task {
	if a.mark != b.mark || len(a.parts)+len(b.parts) > limits.Criteria {
		return nil
	}
	both := *a
	both.parts, both.files, both.tokens = slices.Concat(a.parts, b.parts), distinct.Append(slices.Clone(a.files), b.files...), a.tokens+b.tokens
	if len(both.files) > limits.Files || both.tokens+c.finder.tokensOf(both.files) > c.room {
		return nil
	}
	if a.stage.isGroundwork() && b.stage == behaviour {
		both.stage, both.section = b.stage, b.section
	}
	return &both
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

func number(tasks []*task, first int) {
	for i, t := range tasks {
		t.id = "T" + strconv.Itoa(first+i)
	}
}
