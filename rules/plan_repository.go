package rules

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/rules/internal/footprint"
)

// mostCandidates bounds the suspects that are each looked for in the whole plan.
const mostCandidates = 100

// hasWorkInRepository does not list the files, which takes a call of git.
func (p *pass) hasWorkInRepository() bool { return p.settings.Repository != nil && p.plan.HasWork() }

var missingPath = Rule{
	ID:       "plan/missing-path",
	Summary:  "A change to a file that is not there",
	Why:      "The plan was written for other code than this. The agent guesses which file was meant, or makes a second one. In other tools' files it is a note where the file may be in another project, or only the design names it.",
	Hint:     "correct the path, or say that the file is new",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Update `store/link.go` to keep the expiry\n",
	Good:     "## Tasks\n- [ ] **T1** Update `store/links.go` to keep the expiry\n",
	run: func(p *pass) {
		if !p.hasWorkInRepository() {
			return
		}
		changed := firstOfEach(slices.Concat(p.plan.Tasks(), p.plan.Design()), func(t footprint.Touch) bool {
			return (t.Use == mention.Changes || t.Step != nil && (t.Use == mention.Cites || t.Use == mention.Needs) && strings.Contains(t.Text, "/")) && (t.Step == nil || t.Step.Open) && !isMadeBefore(p.plan, t)
		})
		if len(changed) == 0 || p.files() == nil {
			return
		}
		// Without a file of its kind, that part of the project is still to be set up, or lives elsewhere.
		changed = slices.DeleteFunc(changed, func(t footprint.Touch) bool { return !p.files().kinds[path.Ext(t.Text)] || !p.files().hasCode })
		missing := p.files().absent(changed)
		missing = slices.DeleteFunc(missing[:min(len(missing), mostCandidates)], func(t footprint.Touch) bool { return isAnnounced(p.plan, t) })
		if len(missing) > 2 {
			f := p.reportf(missing[0].Place, "the plan relies on %d files that neither the repository nor an earlier task has: %s", len(missing), some(textsOf(missing)))
			if !slices.ContainsFunc(missing, p.belongsHere) {
				noteIfForeign(f)
			}
			return
		}
		for _, t := range missing {
			claim := "the plan changes"
			if t.Step != nil && t.Use.Alters() {
				claim = t.Step.ID + " changes"
			} else if t.Step != nil {
				claim = t.Step.ID + " relies on"
			}
			f := p.reportf(t.Place, "%s %s, which neither the repository nor an earlier task has", claim, t.Text)
			if elsewhere := p.files().named(t.Text); len(elsewhere) == 1 {
				f.Hint = "did you mean " + elsewhere[0] + "?"
			}
			if !p.belongsHere(t) {
				noteIfForeign(f)
			}
		}
	},
}

// belongsHere reports whether a missing file should be in this repository by now. One in a folder that
// is not there either is more often in another project, or comes with a plan that runs first.
func (p *pass) belongsHere(t footprint.Touch) bool {
	if t.Use == mention.Cites || t.Step != nil && p.leavesRepository(t.Step) {
		return false
	}
	// A design draws its files loosely, and the tasks that were written from it have the last word.
	if t.Step == nil && (t.Place.Doc != p.TaskList || p.isUnderWay()) {
		return false
	}
	if !strings.Contains(t.Text, "/") {
		return path.Ext(t.Text) != ".md" // a page in a wiki, or an agent's own notes
	}
	return p.files().hasFolder(path.Dir(t.Text)) || p.files().hasMoved(t.Text)
}

var changeOfFolder = regexp.MustCompile(`\bcd +"?([^\s"'&;\x60]+)`)

// leavesRepository reports whether a task changes to a folder that the repository does not have.
func (p *pass) leavesRepository(s *footprint.Step) bool {
	return slices.ContainsFunc(changeOfFolder.FindAllStringSubmatch(s.Body.Visible(), mostCandidates), func(m []string) bool {
		folder := path.Clean(m[1])
		return strings.Trim(folder, "./-") != "" && !p.files().hasFolder(folder)
	})
}

// spansProjects reports whether some of a plan's work is in code that the repository does not have, which has its own scripts.
func (p *pass) spansProjects() bool {
	isElsewhere := func(t footprint.Touch) bool {
		return t.Use.Alters() && t.Use != mention.Creates && strings.Contains(t.Text, "/") && !p.files().kinds[path.Ext(t.Text)]
	}
	return slices.ContainsFunc(p.plan.Tasks(), isElsewhere) || slices.ContainsFunc(p.plan.Steps, p.leavesRepository)
}

// isMadeBefore reports whether a task, by the time of a touch, may have made the file. Where a later
// one does, that is for a review to say.
func isMadeBefore(plan *footprint.Plan, touch footprint.Touch) bool {
	return slices.ContainsFunc(plan.Of(touch.Text), func(t footprint.Touch) bool {
		earlier := touch.Step != nil && t.Step.Index < touch.Step.Index
		return t.Use == mention.Creates || t.Use == mention.Writes && (earlier || touch.Step == nil || t.Step == touch.Step) || t.Use == mention.Names && earlier
	})
}

// isAnnounced reports whether an earlier task makes the thing that a file is named after, without giving its path.
func isAnnounced(plan *footprint.Plan, touch footprint.Touch) bool {
	stem := mention.Squash(mention.Stem(touch.Text))
	return touch.Step != nil && len(stem) > 3 && slices.ContainsFunc(plan.Steps[:touch.Step.Index], func(s *footprint.Step) bool {
		hasStem := func(file string) bool { return strings.Contains(mention.Squash(file), stem) }
		return strings.Contains(s.Squashed(), stem) && !slices.ContainsFunc(s.Files, hasStem)
	})
}

var missingCommand = Rule{
	ID:       "plan/missing-command",
	Summary:  "A script or target that is not there",
	Why:      "The step fails whatever the agent builds, so it skips the step or invents the script. In other tools' files it is a note where the plan also works in another project.",
	Hint:     "use one that the repository has, or add a task that makes it",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Store links\n  - Check: `make check`\n",
	Good:     "## Tasks\n- [ ] **T1** Store links\n  - Check: `make test`\n",
	run: func(p *pass) {
		if !p.hasWorkInRepository() || len(p.plan.Runs()) == 0 || p.files() == nil || !p.files().hasCode {
			return
		}
		first, said := len(p.findings), map[[2]string]bool{}
		for _, run := range p.plan.Runs() {
			key := [2]string{run.Runner, run.Name}
			if said[key] || len(said) > mostCandidates {
				continue
			}
			said[key] = true
			if run.Runner == "" {
				checkScript(p, run)
			} else {
				checkTarget(p, run)
			}
		}
		isElsewhere := len(p.findings) > first && p.spansProjects()
		p.noteDoubts(first, func(int) bool { return !isElsewhere })
	},
}

func checkScript(p *pass, run footprint.Run) {
	touch := footprint.Touch{Text: run.Name, Place: run.Place, Step: run.Step}
	isMade := slices.ContainsFunc(p.plan.Of(path.Base(run.Name)), func(t footprint.Touch) bool { return t.Use.Alters() })
	// "Write the release script", with a check that runs it.
	isSubject := !strings.Contains(run.Step.Title, run.Name) && strings.Contains(mention.Squash(run.Step.Title), mention.Squash(mention.Stem(run.Name)))
	if !isMade && !isSubject && !isAnnounced(p.plan, touch) && len(p.files().absent([]footprint.Touch{touch})) > 0 {
		p.reportf(run.Place, "%s runs %s, which neither the repository nor a task has", run.Step.ID, run.Name)
	}
}

var manifestOf = map[string]struct{ file, entry string }{
	"npm": {"package.json", "script"}, "make": {"Makefile", "target"}, "just": {"justfile", "recipe"},
}

func checkTarget(p *pass, run footprint.Run) {
	m := manifestOf[run.Runner]
	known, complete := p.files().Targets(run.Runner)
	// Generators write a package.json or a Makefile that no task names.
	adds := func(s *footprint.Step) bool { return mayDefine(s, m.file, m.entry, run.Name) }
	if !complete || slices.Contains(known, run.Name) || len(known) == 0 || slices.ContainsFunc(p.plan.Steps[:run.Step.Index+1], adds) {
		return
	}
	f := p.reportf(run.Place, "%s runs the %s %q, which no %s has and no task up to it adds", run.Step.ID, m.entry, run.Name, m.file)
	f.Hint = fmt.Sprintf("add a task that defines it, or correct the name: %s", suggest.Choice(run.Name, known))
}

// mayDefine gives a task the benefit of the doubt if it shows the definition, or speaks of the manifest's entries.
func mayDefine(s *footprint.Step, manifest, entry, name string) bool {
	text := s.Squashed()
	switch {
	case strings.Contains(s.Body.Visible(), `"`+name+`":`), strings.Contains(text, mention.Squash(name)+entry):
		return true
	case !strings.Contains(text, mention.Squash(manifest)):
		return strings.Contains(text, "npm"+entry) || strings.Contains(text, "scaffold") || strings.Contains(mention.Squash(s.Title), "initiali")
	}
	return manifest != "package.json" || strings.Contains(text, entry) || strings.Contains(text, "create")
}

var alreadyBuilt = Rule{
	ID:      "plan/already-built",
	Summary: "Open tasks that create files which exist",
	Why: "The work was done and not ticked, or the plan did not know of these files. An agent builds them again, over what is there. " +
		"In other tools' files it is a note, since their plans are often committed with the code.",
	Hint:     "tick what is done, or say that the file is changed and not created",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Create `store/links.go`\n",
	Good:     "## Tasks\n- [ ] **T1** Create `store/expiry.go`\n",
	run: func(p *pass) {
		if !p.hasWorkInRepository() {
			return
		}
		created := firstOfEach(p.plan.Tasks(), func(t footprint.Touch) bool {
			return t.Use == mention.Creates && t.Step.Open && strings.Contains(t.Text, "/") && path.Base(t.Text) != "__init__.py" && isFirstTouch(p.plan, t)
		})
		if len(created) == 0 || p.files() == nil {
			return
		}
		var there, exactly []footprint.Touch
		for _, t := range created {
			if p.files().has(t.Text) || p.files().hasMoved(t.Text) {
				there = append(there, t)
			}
			// A task that is under way has made some of its files.
			if p.files().hasExactly(t.Text, t.Place.Doc) && !strings.Contains(t.Step.Body.Visible(), "[x]") {
				exactly = append(exactly, t)
			}
		}
		// Where the author ticks, an open box means what it says.
		if len(there) > 1 && len(there)*3 >= len(created)*2 && !p.isUnderWay() {
			noteIfForeign(p.reportf(top(p.TaskList), "the plan looks built: %d of the %d files that its open tasks create exist, such as %s", len(there), len(created), there[0].Text))
		} else if len(exactly) > 0 {
			noteIfForeign(p.reportf(exactly[0].Place, "open tasks create what exists: %s", some(textsOf(exactly))))
		}
	},
}

// isFirstTouch is false of a file that the plan has altered or moved away before, and so knows of.
func isFirstTouch(plan *footprint.Plan, touch footprint.Touch) bool {
	return !slices.ContainsFunc(plan.Of(touch.Text), func(t footprint.Touch) bool {
		return t.Use.Alters() && t.Step.Index < touch.Step.Index || t.Use == mention.Removes && t.Step == touch.Step
	})
}

// firstOfEach keeps the first wanted touch of each file.
func firstOfEach(touches []footprint.Touch, wanted func(footprint.Touch) bool) []footprint.Touch {
	var kept []footprint.Touch
	seen := map[string][]string{}
	for _, t := range touches {
		name := path.Base(t.Text)
		recent := seen[name][max(len(seen[name])-mostCandidates, 0):]
		if !slices.ContainsFunc(recent, func(file string) bool { return footprint.SamePath(file, t.Text) }) && wanted(t) {
			seen[name], kept = append(seen[name], t.Text), append(kept, t)
		}
	}
	return kept
}

func textsOf(touches []footprint.Touch) []string {
	return namesOf(touches, func(t footprint.Touch) string { return t.Text })
}

func namesOf[T comparable](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// some lists the first few, and counts the rest.
func some(all []string) string {
	const few = 5
	if len(all) <= few {
		return strings.Join(all, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(all[:few], ", "), len(all)-few)
}
