package git

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// repository has one commit, with a.txt and dir/b.txt, before it runs a script.
func repository(t *testing.T, script string) *Repo {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, "a.txt", "a\n", "dir/b.txt", "bb\n", ".gitignore", "*.log\n")
	testenv.Sh(t, dir, "git init -q; git add .; git commit -qm One; "+script)
	return must(Open(t.Context(), filepath.Join(dir, "dir")))
}

func TestSafeName(t *testing.T) {
	for text, want := range map[string]string{
		"link-expiry": "link-expiry", "a b//c": "a-b-c", "../up": "up", "1..2.": "1.2", "x.lock": "x-lock",
		"@{~^:}": "unnamed", "résumé": "résumé", strings.Repeat("x", 99): strings.Repeat("x", 60),
	} {
		if got := SafeName(text); got != want {
			t.Errorf("SafeName(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOpenIgnoresAHooksRepository(t *testing.T) {
	t.Setenv("GIT_DIR", repository(t, "").GitDir)
	if _, err := Open(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "not in a git repository") {
		t.Errorf("a plain folder gives %v", err)
	}
}

func TestRelative(t *testing.T) {
	r := repository(t, "ln -s dir link")
	for path, want := range map[string]string{"dir/b.txt": "dir/b.txt", "dir/new.txt": "dir/new.txt", "link/b.txt": "dir/b.txt", ".": ".", "../out": ""} {
		if got, err := r.Relative(filepath.Join(r.Root, path)); got != want || (err != nil) != (want == "") {
			t.Errorf("%s is %q (%v), want %q", path, got, err, want)
		}
	}
}

func TestBranch(t *testing.T) {
	for script, want := range map[string]string{"": "main", "git switch -qc a/b": "a/b", "git switch -q --detach": ""} {
		r := repository(t, script)
		if got := must(r.Branch(t.Context())); got != want {
			t.Errorf("after %q the branch is %q", script, got)
		}
		if got := must(r.IsCheckedOut(t.Context(), "main")); got != (want == "main") {
			t.Errorf("after %q, IsCheckedOut(main) is %v", script, got)
		}
	}
}

func TestIsCheckedOutSeesLinkedWorktrees(t *testing.T) {
	r := repository(t, "git branch idle; git worktree add -q -b busy linked")
	for branch, want := range map[string]bool{"main": true, "busy": true, "idle": false} {
		if got := must(r.IsCheckedOut(t.Context(), branch)); got != want {
			t.Errorf("IsCheckedOut(%s) is %v", branch, got)
		}
	}
}

func TestSwapMovesARefOnlyFromWhereItWasSeen(t *testing.T) {
	ctx, r := t.Context(), repository(t, "git commit -qm Two --allow-empty")
	one, two := must(r.Resolve(ctx, "HEAD~")), must(r.Resolve(ctx, "HEAD"))
	for i, step := range []struct{ old, commit, want string }{{one, two, ""}, {"", one, one}, {"", two, one}, {one, two, two}, {one, one, two}} {
		err := r.Swap(ctx, "refs/heads/run", step.old, step.commit)
		if got := must(r.Resolve(ctx, "run")); got != step.want || (err == nil) != (got == step.commit) {
			t.Errorf("step %d left the ref at %q, with the error %v", i, got, err)
		}
	}
	if !must(r.IsAncestor(ctx, one, two)) || must(r.IsAncestor(ctx, two, one)) {
		t.Error("IsAncestor has the commits the wrong way round")
	}
}

func TestWorkingTreeLeavesTheIndexAlone(t *testing.T) {
	for _, c := range []struct{ script, changes, uncommitted string }{
		{"", "", ""},
		{"echo x >a.txt", "~a.txt", "a.txt"},
		{"chmod +x a.txt", "~a.txt", "a.txt"},
		{"mv a.txt 'é b.txt'", "-a.txt +é b.txt", "a.txt é b.txt"},
		{"echo x >out.log", "", "out.log"},
	} {
		ctx, r := t.Context(), repository(t, c.script)
		var changes []string
		_, tree, err := r.WorkingTree(ctx)
		for _, change := range must(r.Changes(ctx, "HEAD", must(tree, err))) {
			sign := map[[2]bool]string{{true, true}: "~", {true, false}: "-", {false, true}: "+"}[[2]bool{change.Old.Exists(), change.New.Exists()}]
			changes = append(changes, sign+change.Path)
		}
		uncommitted := must(r.Uncommitted(ctx))
		if strings.Join(changes, " ") != c.changes || strings.Join(uncommitted, " ") != c.uncommitted {
			t.Errorf("after %q: changes %q, uncommitted %q", c.script, changes, uncommitted)
		}
		testenv.Sh(t, r.Root, "git diff --cached --exit-code")
	}
}

// commitWith commits one file on top of HEAD.
func commitWith(ctx context.Context, r *Repo, path, content string) string {
	files := map[string]Entry{path: {"100644", must(r.Write(ctx, path, []byte(content)))}}
	return must(r.Commit(ctx, must(r.Edit(ctx, must(r.Resolve(ctx, "HEAD^{tree}")), files)), "Edit", false, "HEAD"))
}

func TestMerge(t *testing.T) {
	ctx, r := t.Context(), repository(t, "")
	ours := commitWith(ctx, r, "a.txt", "ours\n")
	for path, want := range map[string][]string{"a.txt": {"a.txt"}, "new.txt": nil} {
		tree, conflicts, err := r.Merge(ctx, ours, commitWith(ctx, r, path, "theirs\n"))
		if err != nil || !slices.Equal(conflicts, want) {
			t.Fatalf("merging %s: conflicts %q, error %v", path, conflicts, err)
		}
		if got := string(must(r.Read(ctx, tree+":a.txt"))) + string(must(r.Read(ctx, tree+":"+path))); !strings.Contains(got, "ours") || !strings.Contains(got, "theirs") {
			t.Errorf("merging %s lost a side: %q", path, got)
		}
	}
}

func TestReadingATree(t *testing.T) {
	ctx, r := t.Context(), repository(t, "echo '* -diff' >.gitattributes")
	tree := must(r.Edit(ctx, must(r.Resolve(ctx, "HEAD^{tree}")), map[string]Entry{"a.txt": {}}))
	if got := slices.Sorted(maps.Keys(must(r.Files(ctx, tree)))); !slices.Equal(got, []string{".gitignore", "dir/b.txt"}) {
		t.Errorf("without a.txt the files are %q", got)
	}
	if got := must(r.Sizes(ctx, tree, "dir/b.txt", "a.txt", "../out")); !maps.Equal(got, map[string]int{"dir/b.txt": 3}) {
		t.Errorf("the sizes are %v", got)
	}
	whole := must(r.Excerpt(ctx, "HEAD", tree, 1000))
	if cut := must(r.Excerpt(ctx, "HEAD", tree, 10)); !strings.HasSuffix(whole, "\n-a\n") || cut != whole[:10] {
		t.Errorf("the diff is %q, and its start %q", whole, cut)
	}
}

func TestFailures(t *testing.T) {
	r := repository(t, "")
	if _, err := r.Read(t.Context(), "HEAD:missing"); err == nil || !strings.Contains(err.Error(), "git cat-file failed: fatal:") {
		t.Errorf("a missing file gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Run(ctx, "status"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context gives %v", err)
	}
}
