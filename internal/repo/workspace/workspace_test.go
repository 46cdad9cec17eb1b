package workspace

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkedOut is a workspace at the one commit of a new repository, which is made with some flags of `git init`.
func checkedOut(t *testing.T, flags string) (*Workspace, *git.Repo) {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, "a.txt", "a\n", ".gitignore", "*.log\n")
	testenv.Sh(t, dir, "git init -q "+flags+"; git add .; git commit -qm One")
	repo := must(git.Open(t.Context(), dir))
	w := Manage(repo, t.TempDir(), Policy{})
	checkOutHead(t, w, repo)
	return w, repo
}

func checkOutHead(t *testing.T, w *Workspace, repo *git.Repo) {
	t.Helper()
	if err := w.Checkout(t.Context(), must(repo.Resolve(t.Context(), "HEAD")), "HEAD^{tree}"); err != nil {
		t.Fatal(err)
	}
}

// runInside runs a command line as an agent would.
func runInside(t *testing.T, w *Workspace, line string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", line)
	cmd.Dir, cmd.Env = w.dir, w.Environ()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func changedIn(t *testing.T, w *Workspace, repo *git.Repo) string {
	t.Helper()
	var paths []string
	for _, change := range must(repo.Changes(t.Context(), "HEAD", must(w.Collect(t.Context(), nil)).Tree)) {
		paths = append(paths, change.Path)
	}
	return strings.Join(paths, " ")
}

func TestASnapshotHasTheFilesAndACheckoutUndoesThem(t *testing.T) {
	w, repo := checkedOut(t, "")
	for _, c := range []struct{ line, want string }{
		{"true", ""},
		{"echo x >a.txt; echo x >b.txt", "a.txt b.txt"},
		{"rm a.txt", "a.txt"},
		{"echo x >out.log", ""},
		{"echo x >a.txt; git commit -qam Mine", "a.txt"},
		{"git update-index --assume-unchanged a.txt; echo x >a.txt", "a.txt"},
		{"rm -rf .git; echo x >b.txt", "b.txt"},
		{"mkdir -p cache/d; echo x >cache/d/x.log; chmod -R a-w cache", ""},
	} {
		runInside(t, w, c.line)
		if got := changedIn(t, w, repo); got != c.want {
			t.Errorf("%s: changed %q, want %q", c.line, got, c.want)
		}
		checkOutHead(t, w, repo)
		if got := runInside(t, w, "ls; git status -s --ignored; git log --format=%s"); got != "a.txt One" {
			t.Errorf("%s: the next checkout has %q", c.line, got)
		}
	}
}

func TestGitInsideLeavesTheUsersAlone(t *testing.T) {
	for _, flags := range []string{"", "--object-format=sha256"} {
		w, repo := checkedOut(t, flags)
		const state = "git for-each-ref; git config --list; git status -s"
		before := testenv.Sh(t, repo.Root, state)
		runInside(t, w, "git branch mine; git config a.b c; git config --global d.e f; echo x >a.txt; git stash -q")
		if after := testenv.Sh(t, repo.Root, state); after != before {
			t.Errorf("the user's repository was:\n%s\nand is:\n%s", before, after)
		}
		if got := runInside(t, w, "git remote; git config init.defaultBranch"); got != "main" {
			t.Errorf("want no remote, and the user's global settings; got %q", got)
		}
	}
}

func TestARepositoryWithLittleHistory(t *testing.T) {
	_, full := checkedOut(t, "")
	testenv.Sh(t, full.Root, "git commit -qm Two --allow-empty")
	for script, want := range map[string]string{
		"git init -q; echo a >a.txt":                        "A a.txt",
		"git clone -q --depth 1 file://" + full.Root + " .": "Two",
	} {
		ctx, dir := t.Context(), t.TempDir()
		testenv.Sh(t, dir, script)
		repo := must(git.Open(ctx, dir))
		w := Manage(repo, t.TempDir(), Policy{})
		head, tree, err := repo.WorkingTree(ctx)
		if err := w.Checkout(ctx, head, must(tree, err)); err != nil {
			t.Fatal(err)
		}
		if got := runInside(t, w, "git status -s; git log --all --format=%s"); got != want {
			t.Errorf("after %s the workspace has %q, want %q", script, got, want)
		}
	}
}

func TestWhatSetupMadeIsKeptAndNeverCommitted(t *testing.T) {
	w, repo := checkedOut(t, "")
	runInside(t, w, "mkdir deps; touch deps/x 'v[1]'")
	if err := w.keepProducts(t.Context()); err != nil {
		t.Fatal(err)
	}
	runInside(t, w, "touch deps/y v1")
	if got := changedIn(t, w, repo); got != "deps/y v1" {
		t.Errorf("changed %q", got)
	}
	checkOutHead(t, w, repo)
	if got := runInside(t, w, "LC_ALL=C ls; ls deps"); got != "a.txt deps v[1] x" {
		t.Errorf("the next checkout has %q", got)
	}
}

func TestRemoveTakesReadOnlyFolders(t *testing.T) {
	w, _ := checkedOut(t, "")
	runInside(t, w, "mkdir -p cache/d; touch cache/d/x; chmod -R a-w cache")
	err := Remove(w.Home())
	if _, statErr := os.Stat(w.Home()); err != nil || statErr == nil {
		t.Errorf("the folder is still there: %v", err)
	}
}
