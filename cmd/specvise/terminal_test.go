//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"example.com/specvise/internal/testenv"
)

// Keys, as a terminal sends them.
const (
	enter = "\r"
	down  = "\x1b[B"
	right = "\x1b[C"
	tab   = "\t"
	back  = "\x1b[Z"
	ctrlC = "\x03"
)

// fixture is a folder and an environment in which a test runs the real main.
type fixture struct {
	*testing.T
	dir string
	env []string
}

func newFixture(t *testing.T, moreTools ...string) *fixture {
	t.Helper()
	t.Parallel()
	root := t.TempDir()
	env, err := testenv.Vars(root, append(moreTools, "specvise")...)
	fx := &fixture{T: t, dir: filepath.Join(root, "repo"), env: append(env, "TERM=xterm-256color", "WORK="+root)}
	if err := errors.Join(err, os.Mkdir(fx.dir, 0o755)); err != nil {
		t.Fatal(err)
	}
	return fx
}

// approvedFixture has the shared feature approved and committed, and $RUN runs it.
func approvedFixture(t *testing.T, agent ...string) *fixture {
	t.Helper()
	fx := newFixture(t)
	fx.env = append(append(fx.env, agent...), "AGENT=sh "+sharedFile(t, "agent.sh"))
	fx.sh("mkdir f; cp " + sharedFile(t, "spec.md") + " " + sharedFile(t, "tasks.md") + " f; git init -q; specvise approve f --yes; git add .; git commit -qm Plan")
	return fx
}

func (fx *fixture) command(line string) *exec.Cmd {
	cmd := exec.CommandContext(fx.Context(), "sh", "-ec", line)
	cmd.Dir, cmd.Env = fx.dir, fx.env
	return cmd
}

// sh runs a command line that must succeed, and returns its output.
func (fx *fixture) sh(line string) string {
	fx.Helper()
	out, err := fx.command(line).CombinedOutput()
	if err != nil {
		fx.Fatalf("%s: %v\n%s", line, err, out)
	}
	return strings.TrimSpace(string(out))
}

// terminal is a program on an 80×24 pty that never answers a query, and the screen that it has drawn.
type terminal struct {
	*fixture
	cmd    *exec.Cmd
	pty    *os.File
	mu     sync.Mutex
	screen *vt.Emulator
	all    strings.Builder
}

func (fx *fixture) open(args string) *terminal {
	fx.Helper()
	term := &terminal{fixture: fx, cmd: fx.command("exec specvise " + args), screen: vt.NewEmulator(80, 24)}
	var err error
	if term.pty, err = pty.StartWithSize(term.cmd, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		fx.Fatal(err)
	}
	fx.Cleanup(func() { _ = term.pty.Close() })
	go func() { _, _ = io.Copy(io.Discard, term.screen) }()
	go func() { _, _ = io.Copy(term, term.pty) }()
	return term
}

func (term *terminal) Write(p []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.all.Write(p)
	return term.screen.Write(p)
}

// text is the screen as one line of words, so that wrapping does not matter.
func (term *terminal) text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return strings.Join(strings.Fields(strings.ReplaceAll(term.screen.String(), "┃", "")), " ")
}

// written is every byte that the program has sent.
func (term *terminal) written() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.all.String()
}

// on waits until the screen shows a text, and then presses keys.
func (term *terminal) on(text string, keys ...string) {
	term.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(term.text(), text); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			term.Fatalf("the screen never showed %q; it shows:\n%s", text, term.text())
		}
	}
	for _, key := range keys {
		if _, err := term.pty.WriteString(key); err != nil {
			term.Fatal(err)
		}
	}
}

// pick takes a question's first suggestion as it is.
func (term *terminal) pick(question string) {
	term.Helper()
	term.on(question)
	term.on("enter pick", down, enter)
}

func (term *terminal) exits(want int) {
	term.Helper()
	stuck := time.AfterFunc(2*time.Minute, func() { _ = term.cmd.Process.Kill() })
	defer stuck.Stop()
	_ = term.cmd.Wait()
	if got := term.cmd.ProcessState.ExitCode(); got != want {
		term.Fatalf("exit status %d, want %d; the screen shows:\n%s", got, want, term.text())
	}
}
