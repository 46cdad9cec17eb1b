package rules

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/specvise/internal/plan/omission"
	"example.com/specvise/spec"
)

var duplicateID = Rule{
	ID:       "spec/duplicate-id",
	Summary:  "One id for two things",
	Why:      "A reference reaches only the first, so the second is silently left out.",
	Hint:     "give this one an id that is not in use",
	Severity: Error,
	Bad:      exampleRequirement + "- **R1** The server shall log each expired link.\n",
	Good:     exampleRequirement + "- **R2** The server shall log each expired link.\n",
	folds:    true,
	run: func(p *pass) {
		report := func(id string, at, whole, first spec.Place) {
			// An id that was made from a statement's words, or repeats in another capability, is nobody's mistake.
			id = id[:max(strings.LastIndexByte(id, '#'), 0)]
			if head, _, _ := strings.Cut(whole.Source(), "\n"); first.Doc == at.Doc && strings.Contains(head, id) && !isSlug(id) {
				f := p.reportf(at, "%s is already defined on line %d", id, first.Line())
				if ifForeign(f, Warning); !isSameLabel(id, whole, first) {
					noteIfForeign(f)
				}
			}
		}
		for _, s := range p.statements() {
			report(s.ID, s.Place, s.Whole, s.Repeats)
		}
		for _, t := range p.Tasks {
			report(t.ID, t.Place, t.Whole, t.Repeats)
		}
	},
}

// isSameLabel is false where the id that was read is only the start of a longer one, as in T4 and
// T4-web, or where it is the subject of a sentence, as in "PHQ-9 scores are kept".
func isSameLabel(id string, again, first spec.Place) bool {
	after := func(at spec.Place) string {
		_, rest, _ := strings.Cut(at.Slice(0, 0).Lines().Source(), id)
		return rest
	}
	mine, other := after(again), after(first)
	isSubject := strings.Contains(id, "-") && len(mine) > 1 && mine[0] == ' ' && unicode.IsLower(rune(mine[1]))
	return !isSubject && idSuffix.FindString(mine) == idSuffix.FindString(other)
}

var idSuffix = regexp.MustCompile(`^([-_.]?[0-9A-Za-z]+)*`)

func isSlug(id string) bool {
	return id == strings.ToLower(id) && !strings.ContainsAny(id[:min(len(id), 1)], "0123456789")
}

// statements lists every requirement, criterion and constraint.
func (p *pass) statements() []*spec.Statement {
	var all []*spec.Statement
	for _, req := range p.Requirements {
		all = append(append(all, &req.Statement), req.Criteria...)
	}
	return append(all, p.Constraints...)
}

var danglingID = Rule{
	ID:       "spec/dangling-id",
	Summary:  "The spec points at an id that it does not define",
	Why:      "The rule that the author had in mind has been deleted or renumbered. In other tools' files it is a note where the id may be another document's.",
	Hint:     "correct the id, or say the rule in place",
	Severity: Warning,
	Bad:      exampleRequirement + "- **R2** The server shall log each refusal (see R7).\n",
	Good:     exampleRequirement + "- **R2** The server shall log each refusal (see R1).\n",
	run: func(p *pass) {
		var dangling []occurrence
		first, unknown, prefixes := len(p.findings), map[string]bool{}, map[string]bool{}
		prefixOf := func(id string) string { return strings.TrimRight(id, "0123456789.") }
		for _, s := range p.statements() {
			prefixes[prefixOf(s.ID)] = true
		}
		for _, m := range p.prose.pointers {
			if s, _ := p.Statement(m.text); s == nil && p.Task(m.text) == nil && prefixes[prefixOf(m.text)] {
				p.reportf(m.place, "%s is not defined in this feature", m.text)
				dangling, unknown[m.text] = append(dangling, m), true
			}
		}
		p.noteDoubts(first, func(i int) bool { return len(unknown) <= mostUnknown && p.isGap(dangling[i].text, dangling[i].place) })
	},
}

var unclosed = Rule{
	ID:       "spec/unclosed",
	Summary:  "A code fence or comment that never ends",
	Why:      "Everything after it is hidden, from specvise and from the rendered page. On the last line of another tool's file it hides nothing, and is no error.",
	Hint:     "close it where the code or the comment ends",
	Severity: Error,
	Bad:      "```sh\nmake\n" + exampleRequirement,
	Good:     "```sh\nmake\n```\n" + exampleRequirement,
	run: func(p *pass) {
		for _, u := range p.unread(spec.Unclosed) {
			doc := u.Place.Doc
			f := p.reportf(u.Place, "%s", u.Reason)
			if doc.Part == spec.CompanionPart {
				f.Severity = Warning
			}
			if doc.Dialect == spec.Native || strings.TrimSpace(doc.Text[u.Place.End:]) != "" {
				continue
			}
			f.Severity, f.Message, f.Hint = Warning, "the file ends on a line that opens a block, so it may have been cut off", "write the rest, or delete this line"
			if strings.Trim(u.Place.Source(), "`~ \n") == "" {
				f.Severity, f.Message, f.Hint = Info, "this code fence closes nothing", "delete it"
			}
		}
	},
}

var strayBullet = Rule{
	ID:       "spec/stray-bullet",
	Summary:  "A Check: or similar bullet that has no effect",
	Why:      "The author believes that it guards the work, and it does not.",
	Hint:     "indent it under its requirement or task, with the command or path in backticks",
	Severity: Error,
	Bad:      exampleRequirement + "- Check: `go test ./links`\n",
	Good:     exampleRequirement + "  - Check: `go test ./links`\n",
	run: func(p *pass) {
		for _, u := range p.unread(spec.UnreadBullet) {
			fix := backtickCommand(u)
			// In other tools' files "Check: the page loads" is ordinary prose.
			if u.Place.Doc.Dialect != spec.Native && fix == nil && !strings.HasSuffix(strings.TrimRight(u.Place.Visible(), "."), "`") {
				continue
			}
			f := p.reportf(u.Place, "%s", u.Reason)
			f.Fix = fix
			ifForeign(f, Warning)
		}
	},
}

// backtickCommand repairs "Check: go test ./links", where what follows can only be a command.
func backtickCommand(u spec.Unread) []spec.Edit {
	text := u.Place.Source()
	label, command, _ := strings.Cut(text, ": ")
	runners := []string{"go test ", "npm test", "npm run ", "pnpm test", "yarn test", "pytest", "cargo test", "make test", "npx "}
	isRunner := slices.ContainsFunc(runners, func(runner string) bool { return strings.HasPrefix(command, runner) })
	// A plain word at the end may be prose, as in "go test ./... passes".
	last := command[strings.LastIndexByte(command, ' ')+1:]
	isProse := strings.Trim(last, "abcdefghijklmnopqrstuvwxyz") == "" && last != "test" && last != "pytest" || strings.HasSuffix(last, ".") && !strings.HasSuffix(last, "..")
	if label != "Check" && label != "Keep" || !isRunner || isProse || strings.ContainsAny(command, "`\n") {
		return nil
	}
	return []spec.Edit{{Place: u.Place.Slice(len(text)-len(command), len(text)), Text: spec.Backtick(command)}}
}

var unread = Rule{
	ID:      "spec/unread",
	Summary: "Work that was not read",
	Why: "It looks binding, but no task has to cover it and no run will do it. " +
		"Text that stands apart from the work that was read is only a note, and so is all of it in other tools' files that a hook or a walk of a folder comes across.",
	Hint:     "write it as its neighbours are written, with a box or an id, or move it under a heading such as Notes; `specvise show` prints what was read",
	Severity: Warning,
	Bad:      "## Requirements\n- The server shall log each expired link.\n",
	Good:     exampleRequirement,
	folds:    true,
	run: func(p *pass) {
		for _, o := range omission.Unread(p.Feature) {
			if o.Doubtful && o.Place != top(o.Place.Doc) {
				continue // a checklist for people
			}
			f := p.reportf(o.Place, "not read: %s", o.Reason)
			if o.Doubtful || o.Apart {
				f.Severity = Info
			}
			if o.Place == top(o.Place.Doc) {
				f.Hint = `list the work as boxes under a heading "Tasks", or the requirements as bullets under a heading "Requirements"`
			}
		}
	},
}

const exampleVague = "## Requirements\n- **R1** The page shall load quickly."

var badIgnore = Rule{
	ID:       "spec/bad-ignore",
	Summary:  "A suppression with no reason, or for a rule that does not exist",
	Why:      "It hides nothing until it says what and why, so that the next reader can tell whether it still holds.",
	Hint:     "write <!-- specvise-ignore RULE: reason -->",
	Severity: Warning,
	Bad:      exampleVague + " <!-- specvise-ignore vague/unmeasured -->\n",
	Good:     exampleVague + " <!-- specvise-ignore vague/unmeasured: the contract sets the figure -->\n",
}

var unusedIgnore = Rule{
	ID:       "spec/unused-ignore",
	Summary:  "A suppression that hides nothing",
	Why:      "It would hide the next real finding in that place.",
	Hint:     "delete the comment; --fix does",
	Severity: Warning,
	Bad:      "## Requirements\n- **R1** The page shall load within 1 s. <!-- specvise-ignore vague/unmeasured: no figure yet -->\n",
	Good:     badIgnore.Good,
}

func (p *pass) unread(kinds ...spec.UnreadKind) (all []spec.Unread) {
	for _, doc := range p.Docs {
		all = append(all, doc.Unread...)
	}
	return slices.DeleteFunc(all, func(u spec.Unread) bool { return !slices.Contains(kinds, u.Kind) })
}
