//go:build unix

package gate

import (
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/testenv"
)

// scripted is a workspace whose trees are lines of shell, run on a fresh copy of some files.
type scripted struct {
	t     *testing.T
	dir   string
	files []txtar.File
}

func (w scripted) Dir() string { return w.dir }

func (w scripted) Checkout(_ context.Context, _, tree string) error {
	testenv.Sh(w.t, w.dir, "for f in *; do [ $f = target ] || rm -rf $f; done")
	for _, f := range w.files {
		testenv.Write(w.t, w.dir, f.Name, string(f.Data))
	}
	testenv.Sh(w.t, w.dir, tree)
	return nil
}

func (scripted) Reports() string { return os.TempDir() }

func (w scripted) Try(ctx context.Context, commit, tree string) error {
	return w.Checkout(ctx, commit, tree)
}

func (scripted) HasCaches() bool                           { return false }
func (scripted) Touched(context.Context) ([]string, error) { return nil, nil }

func (w scripted) Shell(ctx context.Context, command string, timeout time.Duration, output io.Writer) (proc.Exit, error) {
	env := append(os.Environ(), "PATH="+os.Getenv("SPECVISE_RUNNERS")+":"+os.Getenv("PATH"), "FORCE_COLOR=1", "GOCACHE="+goCache)
	return proc.Run(ctx, proc.Command{Args: proc.Shell(command), Dir: w.dir, Env: env, Stdout: output, Stderr: output, Timeout: timeout})
}

// goCache is asked for before the tests get a home of their own.
var goCache = func() string {
	dir, _ := exec.Command("go", "env", "GOCACHE").Output()
	return strings.TrimSpace(string(dir))
}()

// Each archive is a project, under lines that say what a change to it should come to:
//
//	check COMMAND    runs it on the project as it is, where it must be red
//	keep COMMAND     has the gate keep it green
//	RESULT: CHANGE   where RESULT is proved, doubted, fail, empty or unstarted; or kept, doubted or refused
func TestRealRunners(t *testing.T) {
	if os.Getenv("SPECVISE_RUNNERS") == "" {
		t.Skip("SPECVISE_RUNNERS is not set")
	}
	entries, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		t.Run(strings.TrimSuffix(entry.Name(), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile("testdata/" + entry.Name())
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			testenv.Sh(t, dir, "git init -q")
			repo, err := git.Open(t.Context(), dir)
			if err != nil {
				t.Fatal(err)
			}
			g := New(repo, config.Default(), scripted{t, t.TempDir(), archive.Files})
			var judge func(change string) (string, string)
			var heading string
			for line := range strings.Lines(strings.TrimSpace(string(archive.Comment))) {
				switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); word {
				case "check":
					heading, judge = line, checking(t, g, rest)
				case "keep":
					heading, judge = line, keeping(t, g, rest)
				default:
					if got, why := judge(rest); got+":" != word {
						t.Errorf("%s%sgot %s: %s", heading, line, got, why)
					}
				}
			}
		})
	}
}

func checking(t *testing.T, g Gate, command string) func(string) (string, string) {
	t.Helper()
	red, err := g.RunOne(t.Context(), "", ":", command)
	if err != nil || !red.Outcome.IsRed() || strings.Contains(red.Output, "\x1b") {
		t.Errorf("%s: error %v, outcome %s, output %q", command, err, red.Outcome, red.Output)
	}
	return func(change string) (string, string) {
		now := red
		if change != ":" {
			now, err = g.RunOne(t.Context(), "", change, command)
		}
		switch {
		case err != nil:
			return "error", err.Error()
		case now.Tests.NotStarted:
			return "unstarted", now.Output
		case now.Outcome != Pass:
			return string(now.Outcome), now.Output
		case now.Tests.Doubt(red.Tests) != "":
			return "doubted", now.Tests.Doubt(red.Tests)
		}
		return "proved", now.Output
	}
}

func keeping(t *testing.T, g Gate, command string) func(string) (string, string) {
	t.Helper()
	return func(change string) (string, string) {
		v, err := g.Green(t.Context(), ":", change, nil, []string{command})
		if err == nil && len(v.Findings) == 0 {
			var before Check
			before, err = g.OnBase(t.Context(), ":", command)
			v.Findings = v.checks[0].Tests.Lost(before.Tests)
		}
		why := strings.Join(slices.Concat(v.Findings, v.Doubts, v.Warnings), "\n")
		switch {
		case err != nil:
			return "error", err.Error()
		case len(v.Findings) > 0:
			return "refused", why
		case len(v.Doubts) > 0:
			return "doubted", why
		}
		return "kept", why
	}
}
