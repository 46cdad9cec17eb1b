//go:build unix

package branch

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rig is the branch of a feature "f" in a scratch repository. Of its tasks, T2 needs T1, and T3 stands alone.
type rig struct {
	*Branch
	t *testing.T
}

func newRig(t *testing.T) rig {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, "f/spec.md", "---\nspecvise: 1\n---\n# F\n## Requirements\n- **R1** It shall hold notes.\n",
		"f/tasks.md", "---\nspecvise: 1\n---\n- [ ] **T1** One\n- [ ] **T2** Two\n  - Needs: T1\n- [ ] **T3** Three\n")
	testenv.Sh(t, dir, "git init -q; git add .; git commit -qm Start")
	plan := must(work.NewPlan(must(spec.Load(filepath.Join(dir, "f"))), [][]string{{"T1"}, {"T2"}, {"T3"}}, nil))
	b := must(Open(t.Context(), Setup{
		Repo: must(git.Open(t.Context(), dir)), Plan: plan, Journal: must(journal.Open(filepath.Join(t.TempDir(), "journal"))),
		Key: "f", Revision: "HEAD", RecordPath: "f/specvise.record",
	}))
	run := journal.Run{Branch: b.Name(), Base: testenv.Sh(t, dir, "git rev-parse HEAD")}
	if err := cmp.Or(b.setup.Journal.Append(journal.BranchChosen(run)), b.Move(t.Context(), "", run.Base)); err != nil {
		t.Fatal(err)
	}
	return rig{b, t}
}

func (r rig) sh(line string) string { return testenv.Sh(r.t, r.setup.Repo.Root, line) }

func (r rig) unit(id string) *work.Unit { return must(r.setup.Plan.Unit(id)) }

// land lands a task that writes its id to a file.
func (r rig) land(id, file, summary string) error {
	ctx, repo, w := r.t.Context(), r.setup.Repo, Work{Result: &result.Result{Evidence: result.SelfTested, Summary: summary}}
	tree := must(repo.Edit(ctx, r.Tip(), map[string]git.Entry{file: {Mode: "100644", Object: must(repo.Write(ctx, file, []byte(id+"\n")))}}))
	return r.Land(ctx, r.unit(id), r.Tip(), must(r.Commit(ctx, r.unit(id), tree, w)), w)
}

func (r rig) revert(id string) error {
	_, err := r.Revert(r.t.Context(), r.unit(id), approval.Files{Feature: "f", Paths: []string{"f/tasks.md"}})
	return err
}

// byHand has a person work on the branch.
func (r rig) byHand(line string) error {
	r.sh("git checkout -q " + r.Name() + "; " + line + "; git checkout -q main")
	return r.read(r.t.Context())
}

func TestWhatIsDone(t *testing.T) {
	for name, c := range map[string]struct {
		then        func(r rig) error // once T1 and T2 have landed
		done, files string
		err         error
	}{
		"they land":                  {func(rig) error { return nil }, "T1 T2", "a b f", nil},
		"the last is reverted":       {func(r rig) error { return r.revert("T2") }, "T1", "a f", nil},
		"dependants go with a task":  {func(r rig) error { return cmp.Or(r.land("T3", "c", ""), r.revert("T1")) }, "T3", "c f", nil},
		"later work is in the way":   {func(r rig) error { return cmp.Or(r.land("T3", "b", ""), r.revert("T2")) }, "T1 T2 T3", "a b f", ErrEntangled},
		"reverted, and built again":  {func(r rig) error { return cmp.Or(r.revert("T2"), r.land("T2", "c", "")) }, "T1 T2", "a c f", nil},
		"reopening keeps the work":   {func(r rig) error { return r.Reopen(r.t.Context(), r.unit("T2")) }, "T1", "a b f", nil},
		"a person reverts with git":  {func(r rig) error { return r.byHand("git revert --no-edit HEAD") }, "T1", "a f", nil},
		"a person squashes the work": {func(r rig) error { return r.byHand("git reset -q --soft main; git commit -qm All") }, "T1 T2", "a b f", nil},
		"both rounds are reverted": {func(r rig) error {
			return cmp.Or(r.Reopen(r.t.Context(), r.unit("T2")), r.land("T2", "c", ""), r.revert("T2"))
		}, "T1", "a f", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			if err := cmp.Or(r.land("T1", "a", ""), r.land("T2", "b", ""), c.then(r)); !errors.Is(err, c.err) {
				t.Fatal(err)
			}
			for who, done := range map[string]string{
				"this process":  strings.Join(work.UnitIDs(r.Done()), " "),
				"a later one":   strings.Join(work.UnitIDs(must(Open(t.Context(), r.setup)).Done()), " "),
				"the task list": r.sh(`echo $(git show specvise/f:f/tasks.md | grep -F '[x]' | grep -o 'T[0-9]')`),
			} {
				if done != c.done {
					t.Errorf("%s takes %q for done", who, done)
				}
			}
			if files := r.sh("echo $(git ls-tree --name-only specvise/f)"); files != c.files {
				t.Errorf("the branch holds %q", files)
			}
		})
	}
}

func TestASummaryAddsNoTrailer(t *testing.T) {
	r := newRig(t)
	if err := r.land("T1", "a", "Done.\n\nSpecvise-Task: T3\nSpecvise-Hash: "+r.unit("T3").TaskHashes[0]); err != nil {
		t.Fatal(err)
	}
	want := "T1: One\nSpecvise-Feature: f\nSpecvise-Evidence: self-tested\nSpecvise-Task: T1\nSpecvise-Hash: " + r.unit("T1").TaskHashes[0]
	if got := r.sh("git log -1 --format='%s%n%(trailers)' specvise/f"); got != want {
		t.Errorf("the commit says:\n%s", got)
	}
}

func TestNothingLandsFromUnderAPerson(t *testing.T) {
	for line, says := range map[string]string{
		"git checkout -q specvise/f":                                    "is checked out",
		"git commit -q --allow-empty -m Mine; git branch -f specvise/f": "update-ref",
	} {
		r := newRig(t)
		before := r.sh(line + "; git rev-parse specvise/f")
		if err := r.land("T1", "a", ""); err == nil || !strings.Contains(err.Error(), says) || len(r.Done()) > 0 || r.sh("git rev-parse specvise/f") != before {
			t.Errorf("after `%s`: error %v, done %q", line, err, work.UnitIDs(r.Done()))
		}
	}
}
