package planner

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/spec"
)

// Annotate proposes the Check:, Covers:, Needs:, Files: and Kind: bullets that a list from any tool
// lacks, and changes nothing else. Offline it finds only what the text gives away.
func Annotate(ctx context.Context, f *spec.Feature, opts Options) (*Proposal, error) {
	s, err := sizingOfList(f, opts)
	if err != nil {
		return nil, err
	}
	if opts.hasAgent() {
		c := &consultation{sizing: s, opts: opts}
		p, _, err := c.rounds(ctx, c.annotateBrief(), f.Requirements, func(tasks []plannedTask) (*Proposal, error) { return withMissing(f, tasks) })
		return p, err
	}
	var found []plannedTask
	lastWith := map[string]*spec.Task{}
	for _, t := range f.Tasks {
		p := plannedTask{ID: t.ID, Checks: checksIn(t), Covers: namedRequirements(f, t), Files: t.Place.Paths(), Kind: kindOf(t)}
		for _, file := range distinct.Append(slices.Clone(t.Files), p.Files...) {
			// Elsewhere the order of the file already says so.
			if other := lastWith[file]; other != nil && (f.TaskList.Dialect == spec.Native || t.Parallel && other.Parallel && t.Section == other.Section) {
				p.Needs, p.NeedsBecause = []string{other.ID}, "both change "+file
			}
			lastWith[file] = t
		}
		found = append(found, p)
	}
	return withMissing(f, found)
}

// withMissing adds to each open task the kinds of bullet that it has none of.
func withMissing(f *spec.Feature, found []plannedTask) (*Proposal, error) {
	var edits []spec.Edit
	seen := map[*spec.Task]bool{}
	for _, p := range found {
		t := f.Task(p.ID)
		if t == nil || t.Done || seen[t] {
			continue
		}
		seen[t] = true
		has := map[string]bool{
			"Covers": t.CoversAll || slices.ContainsFunc(t.Covers, func(ref spec.Ref) bool { return !ref.Informal }),
			"Needs":  len(t.Needs) > 0, "Files": len(t.Files) > 0, "Check": len(t.Checks) > 0,
			"Kind": t.Kind != spec.CodeTask || strings.Contains(t.Body.Source(), "Kind:"),
		}
		if lines := slices.DeleteFunc(p.lines(), func(line string) bool { return has[strings.Split(line, ":")[0]] }); len(lines) > 0 {
			edits = append(edits, t.AddBullets(lines...))
		}
	}
	e := newEditor(f)
	e.apply(edits...)
	return e.proposal()
}

type giveaways struct{ run, verify, manual, onlyRuns *regexp.Regexp }

var clues = sync.OnceValue(func() giveaways {
	return giveaways{
		run:      regexp.MustCompile("(?i)\\bRun\\W{1,4}\\s*(?:`([^`\\n]+)`|```\\w*\\n([^\\n`]+)\\n\\s*```)\\s*\\**Expected\\W{1,4}\\s*([^\\n]*)"),
		verify:   regexp.MustCompile("(?i)(?:\\b(?:verify|validation)\\W{1,4}\\s*(?:- )?|\\brun )`((?:go|npm|pnpm|yarn|npx|make|cargo|pytest|mise|mvn|dotnet|uv) [^`\\n]*\\b(?:test|tests)\\b[^`\\n]*|pytest)`"),
		manual:   regexp.MustCompile(`(?i)^manual(ly)?\b|\b(manual (test|testing|verification|check|review)|ask the user|get (sign-off|approval))\b`),
		onlyRuns: regexp.MustCompile(`(?i)^(run|verify)\b`),
	}
})

// checksIn finds a command that the task expects to pass: best, one that it first expects to fail.
func checksIn(t *spec.Task) []string {
	var failing, passing []string
	for _, m := range clues().run.FindAllStringSubmatch(t.Body.Visible(), -1) {
		command, expected := strings.TrimSpace(m[1]+m[2]), strings.ToLower(m[3])
		if strings.HasPrefix(expected, "fail") || strings.Contains(expected, " fail") && !strings.Contains(expected, "pass") {
			failing = append(failing, command)
		} else if strings.Contains(expected, "pass") {
			passing = distinct.Append(passing, command)
		}
	}
	if redFirst := slices.DeleteFunc(slices.Clone(passing), func(c string) bool { return !slices.Contains(failing, c) }); len(redFirst) > 0 {
		return redFirst
	}
	for _, m := range clues().verify.FindAllStringSubmatch(t.Body.Visible(), -1) {
		if !slices.Contains(failing, m[1]) {
			passing = distinct.Append(passing, m[1])
		}
	}
	return passing
}

func kindOf(t *spec.Task) string {
	switch {
	case clues().manual.MatchString(t.Title):
		return string(spec.ManualTask)
	case clues().onlyRuns.MatchString(t.Title) && len(checksIn(t)) > 0 && len(t.Instructions()) == 0:
		return string(spec.VerifyTask)
	}
	return ""
}

// namedRequirements finds the requirements whose whole name a task uses.
func namedRequirements(f *spec.Feature, t *spec.Task) []string {
	var ids []string
	text := strings.ToLower(t.Group + "\n" + t.Body.Visible())
	for _, req := range f.Requirements {
		if req.Kind == spec.Required && strings.Contains(req.Title, " ") && strings.Contains(text, strings.ToLower(req.Title)) {
			ids = append(ids, req.ID)
		}
	}
	return ids
}
