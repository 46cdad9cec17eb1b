package brief

import (
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Oracle writes the brief of the agent that writes a unit's tests before anyone implements it. Checks are the commands that lack theirs.
func Oracle(f *spec.Feature, u *work.Unit, told Briefing, checks []string) string {
	var b page
	b.line("# Tests for task " + u.ID + " of " + f.Title)
	b.line("Write the tests for one task of an approved plan, in the current folder. Someone else will write its code, and may not change your tests. " +
		"They must fail now, and pass once this task alone is done as the spec says. Add only tests and fixtures, in test files beside the " +
		"project's own and in their style: implement nothing, and change no other file.")
	b.line("Call only what exists already, or what the task, the spec or the design names. Where they name nothing, test through an entry point " +
		"that exists, such as the command line. Leave a behaviour untested sooner than invent a name, a signature or a message for it. " +
		"If this task has nothing that a test could show, write nothing.")
	b.spec(f, u)
	b.implied(f, u, told.Implied)
	b.section("Project guide", told.Guide)
	b.list("The whole spec and its companions, which may name what is to be built", told.Documents)
	b.list("Notes on earlier tasks", Compact(told.Notes, NoteWords))
	b.list("Later tasks, whose work you must not test", shortList(told.Later, laterWords))
	b.section("The task", bodies(u)...)
	b.list("Files where its work is expected", u.Files)
	b.list("Commands that name tests for you to write; each must run them", backticked(checks))
	b.list("Commands that run the project's tests, and so any others that you write", backticked(told.Suites))
	b.list("Ids of the criteria", criterionIDs(f, u, told.Implied))
	b.list("What the person who approved this has said since", told.Guidance)
	b.list("Why the last tests were refused", told.Findings)
	b.section("When you finish", guess.Ask, "Leave your files in the working tree, and reply with one JSON object:",
		`{"summary": "what you wrote", `+testsKey+`, `+guess.Form+`}`)
	return b.String()
}
