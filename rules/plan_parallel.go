package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/mention"
	"example.com/specvise/rules/internal/footprint"
	"example.com/specvise/spec"
)

var parallelClaim = Rule{
	ID:      "plan/parallel-claim",
	Summary: "Stories or phases said to be independent, whose tasks change one file",
	Why: "People and agents who trust the claim work side by side and conflict. It is a note if the claim names no stories, " +
		"or says only that they are independent and neither creates the file.",
	Hint:     "say which comes first, or give each a file of its own",
	Severity: Warning,
	Bad:      examplePhases + "## Order\nPhases 1 and 2 can run in parallel.\n",
	Good:     examplePhases + "## Order\nPhase 2 follows phase 1.\n",
	run: func(p *pass) {
		if !p.plan.HasWork() {
			return
		}
		var worst clash
		var files map[string]map[string]footprint.Touch
		for _, c := range readClaims(p.TaskList) {
			if files == nil {
				files = filesByGroup(p.plan)
			}
			if found := c.clashIn(files); found.weight() > worst.weight() {
				worst = found
			}
		}
		if worst.weight() == 0 {
			return
		}
		f := p.reportf(worst.place, "%s and %s are said to be independent, but %s and %s both change %s",
			worst.groups[0], worst.groups[1], worst.touches[0].Step.ID, worst.touches[1].Step.ID, worst.touches[0].Text)
		if worst.weight() == 1 {
			f.Severity = Info
		}
	},
}

const examplePhases = "## Tasks\n### Phase 1\n- [ ] **T1** Store links in `app/links.go`\n### Phase 2\n- [ ] **T2** Serve links in `app/links.go`\n  - Needs: T1\n"

// claim is a sentence that says of groups of tasks, such as US1 or "phase 2", that they do not meet.
type claim struct {
	place    spec.Place
	subject  string   // is apart from each of the others; if it is empty, they all are from each other
	others   []string // empty for every story
	parallel bool     // it says so, and not only "independent"
}

type clash struct {
	claim
	groups  [2]string
	touches [2]footprint.Touch
}

// weight is 0 for no clash, 1 for a note and 2 for a warning.
func (c clash) weight() int {
	isSpecific := c.subject != "" || len(c.others) > 0
	switch {
	case c.groups[0] == "":
		return 0
	case isSpecific && (c.parallel || c.touches[0].Use == mention.Creates && c.touches[1].Use != mention.Creates):
		return 2
	}
	return 1
}

// mostGroups bounds the claims and the stories that are compared in pairs.
const mostGroups = 30

func readClaims(doc *spec.Document) []claim {
	var claims []claim
	for _, block := range doc.Blocks {
		if block.Role == spec.TaskRole || block.Form == spec.CodeForm || block.Form == spec.HeadingForm || len(claims) == mostGroups {
			continue
		}
		if text := block.Place.Visible(); strings.Contains(text, "arallel") || strings.Contains(text, "ndependent") || strings.Contains(text, "other stories") {
			if c, ok := readClaim(strings.Join(strings.Fields(strings.ToLower(text)), " ")); ok {
				c.place = block.Place
				claims = append(claims, c)
			}
		}
	}
	return claims
}

func readClaim(text string) (claim, bool) {
	// The author who hedges knows of the clash, and "within" or a task's id makes it a claim about tasks.
	for _, word := range []string{" not ", "cannot", "avoid", "same file", " but ", "except", "sequential", "conflict", "coordinat", "within", "[p]", "t0", "different files", "tests"} {
		if strings.Contains(text, word) {
			return claim{}, false
		}
	}
	var c claim
	if label, rest, ok := strings.Cut(text, ":"); ok && len(groupsIn(label)) > 0 {
		c.subject, text = groupsIn(label)[0], rest
	}
	for _, lead := range []string{"parallel with", "parallelize with", "independent of"} {
		if before, after, ok := strings.Cut(text, lead); ok {
			if named := groupsIn(before); c.subject == "" && len(named) > 0 {
				c.subject = named[0]
			}
			c.others, c.parallel = groupsIn(mainClause(after)), lead[0] == 'p'
			return c, c.subject != "" && (len(c.others) > 0 || strings.Contains(mainClause(after), "other"))
		}
	}
	if strings.Contains(text, "no dependencies on other stories") {
		return c, c.subject != ""
	}
	before, _, ok := strings.Cut(text, " parallel")
	if !ok {
		before, _, ok = strings.Cut(text, " are independent")
	}
	if strings.HasPrefix(before, "once ") || strings.HasPrefix(before, "after ") {
		_, before, _ = strings.Cut(before, ",")
	}
	c = claim{others: groupsIn(before), parallel: strings.Contains(text, " parallel")}
	return c, ok && mainClause(before) == before && (len(c.others) > 1 || len(c.others) == 0 && strings.Contains(before, "stories"))
}

// mainClause stops where a sentence goes on to say what the groups wait for.
func mainClause(text string) string {
	for _, word := range []string{" after", " once", " depend", " need", " when", ";", ". "} {
		text, _, _ = strings.Cut(text, word)
	}
	return text
}

// groupsIn reads "us1/us2", "user stories 1 and 2" and "phases 3-5" in lower-case text.
func groupsIn(text string) []string {
	var groups []string
	kind, last := "", ""
	text = strings.NewReplacer("-", " - ", "–", " - ").Replace(text)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,/&+*()[]:.", r) }) {
		number := strings.TrimLeft(word, "abcdefghijklmnopqrstuvwxyz")
		switch word[:len(word)-len(number)] {
		case "us", "story", "stories":
			kind = "US"
		case "phase", "phases":
			kind = "phase "
		case "", "and", "user":
		default:
			kind = ""
		}
		if kind != "" && len(number) == 1 && number[0] >= '0' && number[0] <= '9' && len(groups) < mostGroups {
			if n := len(groups); n > 0 && last == "-" && strings.HasPrefix(groups[n-1], kind) {
				for digit := groups[n-1][len(kind)] + 1; digit < number[0]; digit++ {
					groups = append(groups, kind+string(rune(digit)))
				}
			}
			groups = append(groups, kind+number)
		}
		last = word
	}
	return groups
}

// filesByGroup gives the first touch by which the open tasks of each story and phase alter each file.
func filesByGroup(plan *footprint.Plan) map[string]map[string]footprint.Touch {
	files := map[string]map[string]footprint.Touch{}
	var step *footprint.Step
	var groups []string
	for _, t := range plan.Tasks().Paths {
		if !t.Step.Open || !t.Use.Alters() || isIncidental(t.Text) || !strings.Contains(t.Text, "/") {
			continue
		}
		if t.Step != step {
			step, groups = t.Step, groupsOf(t.Step)
		}
		for _, group := range groups {
			if files[group] == nil {
				files[group] = map[string]footprint.Touch{}
			}
			if _, seen := files[group][t.Text]; !seen {
				files[group][t.Text] = t
			}
		}
	}
	return files
}

func groupsOf(s *footprint.Step) []string {
	where := []string{s.Group, s.Section}
	for _, ref := range s.Covers {
		where = append(where, ref.ID)
	}
	return groupsIn(strings.ToLower(strings.Join(where, " ; ")))
}

func (c claim) clashIn(files map[string]map[string]footprint.Touch) clash {
	others := c.others
	if len(others) == 0 {
		others = slices.DeleteFunc(groupsIn("us1-9"), func(story string) bool { return files[story] == nil })
	}
	subjects := []string{c.subject}
	if c.subject == "" {
		subjects = others
	}
	var worst clash
	for _, a := range subjects {
		for _, b := range others {
			for file, x := range files[a] {
				y, shared := files[b][file]
				if !shared || x.Step == y.Step || a[0] != b[0] && slices.Contains(groupsOf(x.Step), b) {
					continue
				}
				found := clash{c, [2]string{a, b}, [2]footprint.Touch{x, y}}
				if x.Step.Index > y.Step.Index {
					found = clash{c, [2]string{b, a}, [2]footprint.Touch{y, x}}
				} else if c.subject != "" && !c.parallel {
					continue // the first to write a file does not depend on those that come after it
				}
				if d := found.weight() - worst.weight(); d > 0 || d == 0 && found.touches[0].Place.Start < worst.touches[0].Place.Start {
					worst = found
				}
			}
		}
	}
	return worst
}
