package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/mention"
	"example.com/specvise/internal/tasksize"
	"example.com/specvise/internal/work"
	"example.com/specvise/rules/internal/footprint"
	"example.com/specvise/spec"
)

var madeLater = Rule{
	ID:       "plan/made-later",
	Summary:  "A task uses a name or file that a later task creates",
	Why:      "Its agent finds nothing there, and makes a version of its own that the later task then meets.",
	Hint:     "move the task that creates it up, or make this one need it",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Serve links using `LinkStore`\n- [ ] **T2** Create `LinkStore`\n",
	Good:     "## Tasks\n- [ ] **T1** Serve links using `LinkStore`\n  - Needs: T2\n- [ ] **T2** Create `LinkStore`\n",
	run: func(p *pass) {
		if !p.plan.HasWork() {
			return
		}
		said := map[*footprint.Step]bool{}
		for _, pair := range slices.Concat(usedEarly(p.plan.Tasks().Paths, pathKey), usedEarly(p.plan.Tasks().Code, nameKey)) {
			use, made := pair[0], pair[1]
			if said[use.Step] || isDeliberate(use.Step, made.Step) || strings.Contains(made.Text, ".") && p.files() != nil && p.files().has(made.Text) {
				continue
			}
			said[use.Step] = true
			f := p.reportf(use.Place, "%s uses %s, which the later task %s creates", use.Step.ID, use.Text, made.Step.ID)
			if use.Step.Parent != nil && use.Step.Parent == made.Step.Parent {
				noteIfForeign(f) // the parts of one task are mostly built together
			}
		}
	},
}

// usedEarly pairs the first touch of each thing, if that takes it to be there, with the later one that creates it.
func usedEarly(touches []footprint.Touch, keyOf func(string) string) (pairs [][2]footprint.Touch) {
	first := map[string]footprint.Touch{}
	for _, t := range touches {
		key := keyOf(t.Text)
		use, seen := first[key]
		switch {
		case key == "":
		case !seen, t.Use == mention.Creates && use.Step == t.Step:
			first[key] = t
		case t.Use == mention.Creates:
			if (use.Use == mention.Needs || use.Use == mention.Changes) && use.Step.Open && t.Step.Open && isSameThing(use.Text, t.Text) {
				pairs = append(pairs, [2]footprint.Touch{use, t})
			}
			first[key] = t
		}
	}
	return pairs
}

func pathKey(file string) string { return file[strings.LastIndexByte(file, '/')+1:] }

func isSameThing(a, b string) bool {
	return !strings.Contains(a+b, "/") || footprint.SamePath(a, b)
}

// nameKey is the identifier in a span such as "loadLinks(path)". It is "" for other code, and for a
// single word, which many things are called.
func nameKey(code string) string {
	name, _, _ := strings.Cut(code, "(")
	isOther := func(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') }
	if len(name) < 5 || strings.ContainsFunc(name, isOther) || !strings.Contains(name[1:], "_") && name[1:] == strings.ToLower(name[1:]) {
		return ""
	}
	return name
}

// isDeliberate reports whether a task knows that it is early: a test written first, a heading over the other, or one that says so.
func isDeliberate(early, late *footprint.Step) bool {
	says := func(word string) bool { return strings.Contains(early.Squashed(), word) }
	return early.Whole.Contains(late.Place) || late.Parent == early.Task || strings.Contains(strings.ToLower(early.Title), "test") ||
		slices.ContainsFunc([]string{"stub", "placeholder", "task" + mention.Squash(late.ID)}, says) || late.ID[0] > '9' && says(mention.Squash(late.ID))
}

var endsRed = Rule{
	ID:       "plan/ends-red",
	Summary:  "A task that says it leaves tests or the build failing",
	Why:      "A task lands only if what was green stays green, so it is refused, or its agent hides the failure. Tests that are written first share a unit with their code, and are not reported.",
	Hint:     "merge it with the task that repairs the failure, or reorder the work so that each task ends green",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Rename the store. The tests will fail until T2\n- [ ] **T2** Rename its callers\n",
	Good:     "## Tasks\n- [ ] **T1** Rename the store and its callers\n",
	run: func(p *pass) {
		var units map[string][]string
		for _, s := range p.plan.Steps {
			at, repairer := admitsFailure(p.Feature, s)
			if at.IsZero() {
				continue
			}
			if units == nil {
				units = unitsByTask(p.Feature, p.limits(""))
			}
			unit := units[s.ID]
			if repairer != nil && slices.Contains(unit, repairer.ID) || repairer == nil && len(unit) > 0 && unit[len(unit)-1] != s.ID {
				continue
			}
			if repairer == nil {
				p.reportf(at, "%s ends with a failure that it leaves to a later task", s.ID)
			} else {
				p.reportf(at, "%s ends with a failure that it leaves to %s", s.ID, repairer.ID)
			}
		}
	},
}

func unitsByTask(f *spec.Feature, limits tasksize.Limits) map[string][]string {
	units := map[string][]string{}
	for _, unit := range work.Group(f, limits, true) {
		for _, id := range unit {
			units[id] = unit
		}
	}
	return units
}

// admitsFailure finds a sentence that speaks of a failure and puts its repair off, to the task that it returns or to some later one.
func admitsFailure(f *spec.Feature, s *footprint.Step) (spec.Place, *spec.Task) {
	if !s.Open {
		return spec.Place{}, nil
	}
	for _, block := range s.Blocks() {
		text := block.Place.Visible()
		if block.Form == spec.CodeForm || !strings.Contains(text, "until") && !strings.Contains(text, "fix") && !strings.Contains(text, "resolved") {
			continue
		}
		words := strings.Fields(text)
		for i := range words {
			words[i] = strings.ToLower(strings.Trim(words[i], "*_`()[],;:—"))
		}
		for i := range words {
			repairer, isPutOff := putOffTo(f, words[i:])
			if isPutOff && (repairer == nil || repairer.Place.Start > s.Place.Start) && speaksOfFailure(words[:i]) {
				return block.Place, repairer
			}
		}
	}
	return spec.Place{}, nil
}

// putOffTo reads "until Task 5", "fixed in T012" or "fixed in the next task".
func putOffTo(f *spec.Feature, words []string) (*spec.Task, bool) {
	if !slices.Contains([]string{"until", "fixed", "fix", "resolved"}, words[0]) {
		return nil, false
	}
	const reach = 6
	for i := 1; i < min(len(words), reach); i++ {
		word := strings.TrimRight(words[i], ".)")
		afterTask := words[i-1] == "task" || words[i-1] == "tasks"
		if t := f.Task(word); t != nil && (afterTask || word[0] > '9') {
			return t, true
		}
		if strings.HasPrefix(word, "task") && slices.Contains([]string{"next", "later", "subsequent", "following"}, words[i-1]) {
			return nil, true
		}
	}
	return nil, false
}

// speaksOfFailure looks back for a failure that is expected, as against one that the product handles.
func speaksOfFailure(words []string) bool {
	const reach = 25
	words = words[max(len(words)-reach, 0):]
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, strings.TrimRight(word, ".")) })
	}
	return has("fail", "fails", "failing", "failures", "red", "broken", "break", "breaks") && has("test", "tests", "build", "suite", "expected", "typecheck", "compilation") ||
		has("errors", "error") && has("expected", "expect", "compile", "type", "typescript") || has("compile", "build", "pass") && has("won't", "not")
}
