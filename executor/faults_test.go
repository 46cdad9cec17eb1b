//go:build unix

package executor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/testenv"
)

// failingGit puts a git on the PATH that fails one subcommand for as long as the returned file exists.
func failingGit(t *testing.T, subcommand string) (trigger string) {
	t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	trigger = filepath.Join(bin, "failing")
	testenv.Write(t, bin, "git", fmt.Sprintf(`#!/bin/sh
		case " $* " in *" %s "*) test -e %s && { echo injected >&2; exit 128; };; esac
		exec %s "$@"`, subcommand, trigger, git))
	testenv.Sh(t, bin, "chmod +x git")
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	return trigger
}

// wantLanded runs a feature with an agent that cannot make the note, and expects it on the branch all the same.
func wantLanded(t *testing.T, dir, agent string) {
	t.Helper()
	status, err := Run(t.Context(), filepath.Join(dir, "f"), Options{Reviews: []string{}, AgentCommand: agent, Attempts: 1})
	if err != nil || status.Count(Done) != 1 {
		t.Fatalf("%+v, error %v", status, err)
	}
	if note := testenv.Sh(t, dir, "git show "+status.Branch+":note"); note != "hello" {
		t.Errorf("the note says %q", note)
	}
}

func noteProject(t *testing.T) string {
	t.Helper()
	return project(t, "- **R1** The folder shall hold a note.\n", "- [ ] **T1** Write a note\n  - Covers: R1\n")
}

func TestAGitErrorInAcceptLosesNoWork(t *testing.T) {
	for _, subcommand := range []string{"rev-parse", "merge-base", "hash-object", "write-tree", "commit-tree", "update-ref"} {
		t.Run(subcommand, func(t *testing.T) {
			dir, trigger := noteProject(t), failingGit(t, subcommand)
			feature := filepath.Join(dir, "f")
			if _, err := Run(t.Context(), feature, Options{Reviews: []string{}, AgentCommand: "echo hello >note", Pause: true}); err != nil {
				t.Fatal(err)
			}
			testenv.Sh(t, dir, "touch "+trigger)
			if landed, err := Accept(t.Context(), feature, "T1"); landed || err == nil {
				t.Fatalf("landed: %t, error %v", landed, err)
			}
			testenv.Sh(t, dir, "rm "+trigger)
			_, _ = Accept(t.Context(), feature, "T1") // once its commit is made, it is the next run that lands it
			wantLanded(t, dir, "false")
		})
	}
}

func TestAGitErrorInSavingUnfinishedWorkLosesNone(t *testing.T) {
	for _, subcommand := range []string{"add", "write-tree", "diff-tree", "commit-tree", "update-ref"} {
		t.Run(subcommand, func(t *testing.T) {
			dir, trigger := noteProject(t), failingGit(t, subcommand)
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			opts := Options{Reviews: []string{}, AgentCommand: "echo hello >note; echo halfway; sleep 60", Progress: func(e Event) {
				if e.Text == "halfway" {
					_ = os.WriteFile(trigger, nil, 0o644) // or else removing it fails
					interrupt()
				}
			}}
			if _, err := Run(ctx, filepath.Join(dir, "f"), opts); err == nil {
				t.Fatal("the run was not interrupted")
			}
			testenv.Sh(t, dir, "rm "+trigger)
			wantLanded(t, dir, "touch rest")
		})
	}
}

func TestDeletingUnsavedWorkGivesItUp(t *testing.T) {
	dir, trigger := noteProject(t), failingGit(t, "add")
	opts := Options{Reviews: []string{}, AgentCommand: "touch draft " + trigger}
	_, _ = Run(t.Context(), filepath.Join(dir, "f"), opts) // it leaves the draft unsaved
	_, err := Run(t.Context(), filepath.Join(dir, "f"), opts)
	unsaved, ok := errors.AsType[*fault.Error](err)
	if !ok || !strings.Contains(unsaved.Hint, "delete this folder") {
		t.Fatal(err)
	}
	if err := errors.Join(os.RemoveAll(unsaved.Path), os.Remove(trigger)); err != nil {
		t.Fatal(err)
	}
	wantLanded(t, dir, "echo hello >note")
}
