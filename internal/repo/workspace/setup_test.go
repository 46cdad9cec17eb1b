package workspace

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/testenv"
)

// managed is a workspace whose setup and build each note in a log that they ran.
func managed(t *testing.T, setup, build string) (m *Workspace, repo *git.Repo, log string) {
	t.Helper()
	_, repo = checkedOut(t, "")
	c, log := config.Default(), filepath.Join(t.TempDir(), "log")
	c.Setup, c.Build = []string{"printf S >>" + log, setup}, []string{"printf B >>" + log, build}
	policy := Policy{Config: c, IsManifest: func(path string) bool { return path == "a.txt" }, Approved: must(repo.Resolve(t.Context(), "HEAD"))}
	return Manage(repo, t.TempDir(), policy), repo, log
}

func checkOn(t *testing.T, m *Workspace, tree, command string) error {
	t.Helper()
	if err := m.Checkout(t.Context(), m.Policy.Approved, tree); err != nil {
		return err
	}
	exit, err := m.Shell(t.Context(), command, 0, io.Discard)
	if exit.Code != 0 {
		t.Errorf("`%s` exited %d", command, exit.Code)
	}
	return err
}

func TestSetupAndBuildRunOnlyWhenACheckSpoiledWhatTheyMade(t *testing.T) {
	m, _, log := managed(t, "mkdir deps empty; echo 1 >deps/x", "echo 1 >out")
	const isWhole = `test "$(cat a.txt deps/x out | tr -d '\n')" = a11 && test -d empty && ! test -e new && ! test -e deps/new || exit 1; `
	for _, c := range []struct{ line, want string }{
		{"touch new deps/new; git stash -qu", "SB"},
		{"touch new deps/new; git tag mine", "SB"}, // the stash took what setup made
		{"! git rev-parse --verify mine && echo 2 >out", ""},
		{"echo b >a.txt", "B"},
		{"echo 2 >deps/x", "B"},
		{"rm -r deps empty", "B"},
		{"true", "B"},
		{"true", ""},
	} {
		testenv.Write(t, filepath.Dir(log), "log", "")
		if err := checkOn(t, m, m.Policy.Approved, isWhole+c.line); err != nil {
			t.Fatal(err)
		}
		if got := string(must(os.ReadFile(log))); got != c.want {
			t.Errorf("before `%s` ran %q, want %q", c.line, got, c.want)
		}
	}
}

func TestAFailedSetupIsTheTreesFaultOnlyIfItStillWorksOnTheApprovedOne(t *testing.T) {
	outage := filepath.Join(t.TempDir(), "outage")
	m, repo, _ := managed(t, "grep -q a a.txt && ! test -e "+outage, "true")
	testenv.Write(t, repo.Root, "a.txt", "x\n")
	_, spoiled, err := repo.WorkingTree(t.Context())
	if _, ok := errors.AsType[*BuildError](checkOn(t, m, must(spoiled, err), "true")); !ok {
		t.Error("a tree that breaks setup is not blamed")
	}
	if err := checkOn(t, m, m.Policy.Approved, "true"); err != nil {
		t.Errorf("the failure outlived its tree: %v", err)
	}
	testenv.Write(t, filepath.Dir(outage), "outage", "")
	err = checkOn(t, m, spoiled, "true")
	if _, isBlamed := errors.AsType[*BuildError](err); isBlamed || err == nil || !strings.Contains(err.Error(), "setup command") {
		t.Errorf("in an outage: %v", err)
	}
}

func TestALaterProcessLeavesOutWhatSetupAndBuildMade(t *testing.T) {
	m, repo, _ := managed(t, "touch installed", "touch built")
	m.Policy.ForAgents = true
	if err := checkOn(t, m, m.Policy.Approved, "touch mine; echo b >a.txt"); err != nil {
		t.Fatal(err)
	}
	if got := changedIn(t, Manage(repo, m.Home(), Policy{}), repo); got != "a.txt mine" {
		t.Errorf("changed %q", got)
	}
}

func TestALaterProcessSeesAnEditThatMovedNoTime(t *testing.T) {
	// A time in the future keeps the file new however slow the machine is.
	const sameTick = "touch -t 203701010000 a.txt"
	m, repo, _ := managed(t, `touch 'an "odd" é'`, sameTick)
	m.Policy.ForAgents = true
	if err := checkOn(t, m, m.Policy.Approved, "echo b >a.txt; "+sameTick); err != nil {
		t.Fatal(err)
	}
	later := time.Date(2037, time.February, 1, 0, 0, 0, 0, time.UTC)
	if err := os.Chtimes(filepath.Join(m.home, productList), later, later); err != nil {
		t.Fatal(err)
	}
	if got := changedIn(t, Manage(repo, m.Home(), Policy{}), repo); got != "a.txt" {
		t.Errorf("changed %q", got)
	}
}
