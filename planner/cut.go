package planner

import (
	"slices"
	"strconv"

	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/spec"
)

// task is a task being planned.
type task struct {
	id, title, section string
	parts              []part
	covers             []string
	files              []string
	needs              []*task
	bullets            []string // further lines, written as they are
	mark               string   // in its box
	depth              int
	tokens             int // of its criteria
}

// part is one criterion and its requirement.
type part struct {
	req       *spec.Requirement
	criterion *spec.Statement
}

// stage orders the work: behaviour, then what hardens it, then what confirms the whole.
type stage int

const (
	behaviour stage = iota
	hardening
	journeys
	outcomes
)

func stageOf(req *spec.Requirement) stage {
	switch {
	case req.Kind == spec.Story:
		return journeys
	case req.Kind == spec.Outcome && req.Change == "":
		return outcomes
	case req.Lens != "":
		return hardening
	}
	return behaviour
}

func sectionOf(req *spec.Requirement) string {
	switch stageOf(req) {
	case journeys:
		return "User stories"
	case outcomes:
		return "Success criteria"
	case hardening:
		return req.Lens.Heading()
	}
	if req.Section == "" || req.Section == req.Place.Doc.Title {
		return "Requirements"
	}
	return req.Section
}

// cut makes a task of each criterion that is not yet covered, and then packs neighbours. Each size
// packs the tasks of the size below, so a coarser plan never has more tasks.
func cut(f *spec.Feature, s sizing, covered map[*spec.Statement]bool) []*task {
	reqs := slices.Clone(f.Requirements)
	slices.SortStableFunc(reqs, func(a, b *spec.Requirement) int { return int(stageOf(a) - stageOf(b)) })
	finder := newFileFinder(f, s.config)
	var tasks []*task
	for _, req := range reqs {
		for _, c := range req.Provable() {
			if !covered[c] {
				files := finder.filesFor(req, c)
				tasks = append(tasks, &task{section: sectionOf(req), parts: []part{{req, c}}, files: files[:min(len(files), s.limits.Files)], tokens: budget.Tokens(c.Whole.Quote())})
				if c.Done || req.Done {
					tasks[len(tasks)-1].mark = "x"
				}
			}
		}
	}
	room := s.config.Window().Budget() - budget.Overhead - budget.Tokens(brief.Standing(f))
	fits := func(tokens int, files []string) bool { return tokens+finder.tokensOf(files) <= room }
	if s.granularity != config.Fine {
		medium := s.config.LimitsOf(config.Medium)
		medium = config.Limits{Criteria: min(medium.Criteria, s.limits.Criteria), Files: min(medium.Files, s.limits.Files)}
		tasks = pack(tasks, medium, fits, func(a, b *spec.Requirement) bool {
			return a == b || stageOf(a) == outcomes && stageOf(b) == outcomes
		})
	}
	if s.granularity == config.Coarse {
		tasks = pack(tasks, s.limits, fits, func(a, b *spec.Requirement) bool {
			return a == b || sectionOf(a) == sectionOf(b) && a.Place.Doc == b.Place.Doc && stageOf(a) != journeys
		})
	}
	for _, t := range tasks {
		t.covers, t.title = coverIDs(t.parts), titleOf(t.parts)
	}
	return tasks
}

func pack(tasks []*task, limits config.Limits, fits func(tokens int, files []string) bool, together func(a, b *spec.Requirement) bool) []*task {
	var packed []*task
	for _, t := range tasks {
		if n := len(packed); n > 0 {
			last := packed[n-1]
			files := distinct.Append(slices.Clone(last.files), t.files...)
			if together(last.parts[0].req, t.parts[0].req) && last.mark == t.mark && len(last.parts)+len(t.parts) <= limits.Criteria && len(files) <= limits.Files &&
				fits(last.tokens+t.tokens, files) {
				last.parts, last.files, last.tokens = append(last.parts, t.parts...), files, last.tokens+t.tokens
				continue
			}
		}
		packed = append(packed, t)
	}
	return packed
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
