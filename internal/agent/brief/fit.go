package brief

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// Briefing is what an implementer is told beside the spec.
type Briefing struct {
	Path         string // of the feature, as the user named it
	Window       budget.Window
	Keeps        []string
	Guide        string
	Architecture string
	Notes        []Note
	Later        []string // tasks, each an id and a title
	Suites       []string // the commands whose tests may be witnesses
	Implied      []string // the ids of the criteria that no task cites
	Warnings     []string
	Guidance     []string
	Frozen       []string
	Findings     []string
	Refusals     []string // the findings of all earlier attempts
	LandedAs     string   // the commit of its work, if its text has changed since
	Documents    []string // the spec's files, from the repository's root
	Left         string
	// HasReply says that the last implementer's list of tests is known. It is not after a crash, or on another machine.
	HasReply bool
}

// Fitted is an implementer's brief, and how much of its context that takes.
type Fitted struct {
	Text string
	// Tokens estimates the brief, the files that it names and the agent's own overhead.
	Tokens, Budget int
	Trimmed        []string
	// TooLarge is set, and proposes a split, if the task is not to be dispatched.
	TooLarge string
	// Named has the sizes of the files that it names.
	Named map[string]int
}

// Fit writes a unit's brief for work on a tree, trimmed to the budget. Spec text is never cut.
// Carried says that the tree holds the last attempt's changes.
func Fit(ctx context.Context, repo *git.Repo, f *spec.Feature, u *work.Unit, told Briefing, tree string, carried bool) (b Fitted, err error) {
	t := Task{Briefing: told, Feature: f, Unit: u, Files: slices.Clone(u.Files), NoteWords: NoteWords, Carried: carried}
	if told.LandedAs != "" {
		if t.Amendment, err = repo.Excerpt(ctx, told.LandedAs, tree, largestFileDiff/4, told.Documents...); err != nil {
			return b, err
		}
	}
	b = Fitted{Budget: told.Window.Budget(), Trimmed: []string{}}
	if b.Named, err = repo.Sizes(ctx, tree, u.Files...); err != nil {
		return b, err
	}
	fits := func() bool {
		b.Text = Relative(Implement(t), repo.Root)
		b.Tokens = budget.Overhead + budget.Tokens(b.Text)
		for _, file := range t.Files {
			b.Tokens += b.Named[file] / 4
		}
		return b.Tokens <= b.Budget
	}
	if !fits() {
		t.Later = nil
	}
	if b.Tokens > b.Budget && !fits() && len(t.Notes) > 0 {
		t.NoteWords, b.Trimmed = ShortNoteWords, append(b.Trimmed, "notes")
	}
	if b.Tokens > b.Budget && !fits() && t.Architecture != "" {
		t.Architecture, b.Trimmed = "", append(b.Trimmed, "architecture summary")
	}
	if b.Tokens > b.Budget && !fits() && len(AuthorNotes(f)) > 0 {
		t.Cramped, b.Trimmed = true, append(b.Trimmed, "the spec's notes")
	}
	if b.Tokens > b.Budget && !fits() && len(t.Implied) > 0 {
		t.Implied, b.Trimmed = nil, append(b.Trimmed, "the requirements that no task cites")
	}
	for b.Tokens > b.Budget && !fits() && len(t.Files) > 0 {
		largest := slices.MaxFunc(t.Files, func(x, y string) int { return cmp.Compare(b.Named[x], b.Named[y]) })
		t.Files, b.Trimmed = slices.DeleteFunc(t.Files, func(file string) bool { return file == largest }), append(b.Trimmed, largest)
		delete(b.Named, largest)
	}
	if b.Tokens > told.Window.Ceiling() {
		b.TooLarge = fmt.Sprintf("its brief is about %d tokens, over 90%% of the %d that the model holds; %s", b.Tokens, told.Window, proposeSplit(told.Path, u))
	}
	return b, nil
}

func proposeSplit(path string, u *work.Unit) string {
	switch judged := u.Judged(); {
	case len(u.Tasks) > 1:
		return "split it in `specvise approve --granularity fine`"
	case len(judged) > 1:
		return fmt.Sprintf("split it before %s with `specvise task split %s %s`", judged[(len(judged)+1)/2].ID, suggest.ShellWord(path), u.ID)
	case len(u.Requirements) == 0:
		return "give it a Covers: bullet, so that it need not carry the whole spec, or split the spec"
	}
	return "split the spec into smaller features"
}
