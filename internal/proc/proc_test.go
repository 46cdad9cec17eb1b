//go:build unix

package proc

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func TestHowACommandEnds(t *testing.T) {
	const soon = 50 * time.Millisecond
	for _, c := range []struct {
		line           string
		command        Command
		want           Exit
		stdout, stderr string
	}{
		{line: "echo out; echo err >&2; exit 7", want: Exit{Code: 7}, stdout: "out\n", stderr: "err\n"},
		{line: "cat", command: Command{Stdin: strings.NewReader("brief")}, stdout: "brief"},
		{line: "true", command: Command{Stdin: strings.NewReader(strings.Repeat("unread", 1<<16))}},
		{line: "exec sleep 60", command: Command{Timeout: soon}, want: Exit{Code: -1, TimedOut: true}},
		{line: "exec sleep 60", command: Command{Silence: soon}, want: Exit{Code: -1, TimedOut: true, Silent: true}},
	} {
		var stdout, stderr strings.Builder
		c.command.Args, c.command.Env, c.command.Stdout, c.command.Stderr = Shell(c.line), os.Environ(), &stdout, &stderr
		got, err := Run(t.Context(), c.command)
		if err != nil || got != c.want || stdout.String() != c.stdout || stderr.String() != c.stderr {
			t.Errorf("%s: %+v, error %v, stdout %q, stderr %q", c.line, got, err, &stdout, &stderr)
		}
	}
}

func TestErrors(t *testing.T) {
	if _, err := Run(t.Context(), Command{Args: []string{"no-such-program"}}); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("a missing program gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Run(ctx, Command{Args: []string{"sleep", "60"}, Started: func(ID) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled command gives %v", err)
	}
}

func isAlive(pid int) bool {
	return slices.ContainsFunc(processes(), func(p process) bool { return p.PID == pid })
}

func TestWhatACommandStartsEndsWithIt(t *testing.T) {
	for _, line := range []string{"sleep 60 & echo $!", "env -i sleep 60 & echo $!", "(sleep 60 & echo $!)"} {
		var out strings.Builder
		_, err := Run(t.Context(), Command{Args: Shell(line), Env: os.Environ(), Stdout: &out})
		pid, _ := strconv.Atoi(strings.TrimSpace(out.String()))
		if err != nil || pid == 0 || isAlive(pid) {
			t.Errorf("%s: error %v, or process %d is still there", line, err, pid)
		}
	}
}

func TestEndSurvivorsSparesOtherRuns(t *testing.T) {
	start := func(owner string) ID {
		cmd := exec.CommandContext(t.Context(), "sleep", "60")
		cmd.Env = []string{Marker(owner)}
		detach(cmd)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = cmd.Wait() })
		return identify(cmd.Process.Pid)
	}
	owner := rand.Text()
	ours, theirs := start(owner), start(owner+"2")
	// The second leader is one whose pid has since gone to another process.
	EndSurvivors(owner, []ID{ours, {PID: theirs.PID, Start: theirs.Start + "0"}})
	if isAlive(ours.PID) || !isAlive(theirs.PID) {
		t.Errorf("ours is alive: %v; theirs is alive: %v", isAlive(ours.PID), isAlive(theirs.PID))
	}
}
