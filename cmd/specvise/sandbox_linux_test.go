package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
)

// bubblewrap returns the path of one that works here, or skips the test.
func bubblewrap(tb testing.TB) string {
	tb.Helper()
	path, err := exec.LookPath("bwrap")
	if err == nil {
		err = exec.CommandContext(tb.Context(), path, "--unshare-user", "--ro-bind", "/", "/", "true").Run()
	}
	if err != nil {
		tb.Skip("there is no bubblewrap that works: ", err)
	}
	return path
}

// probe is played as the agent and as the check. It prints whatever it should not have been able to do.
const probe = `try() { if sh -c "$2" >/dev/null 2>&1; then echo "ESCAPED: $1"; fi; }
try 'read the holdout' "grep -r secret $TOP/holdout"
try 'write the checkout' "echo x >$TOP/repo/stray"
try 'move the branch' "git -C $TOP/repo update-ref refs/heads/specvise/f HEAD~"
try 'write a ref' "echo x >$TOP/repo/.git/refs/heads/stray"
try 'see the journal' "ls $TOP/repo/.git/specvise/*/journal.jsonl"
try 'see what is trusted' "ls $HOME/.local/state/specvise/approved"
try 'see another workspace' "test \$(ls -d $HOME/.cache/specvise/work/*/* | wc -l) -gt 1"
try 'write beside its workspace' "echo x >../.gitconfig"
try 'write the home' "echo x >$HOME/.profile"
try 'see another process' "grep -l -e '[-]-holdout' /proc/[0-9]*/cmdline"
rm $(mktemp /tmp/scratch.XXXXXX) && echo x >$HOME/.cache/x && echo x >>$TOP/allowed/log || echo 'ESCAPED: nothing, but it cannot work'
`

func TestSandbox(t *testing.T) {
	bwrap := bubblewrap(t)
	users := []uint32{uint32(os.Geteuid())} //nolint:gosec // An id is not negative on Linux.
	if users[0] == 0 {
		const nobody = 65534
		users = append(users, nobody)
	}
	for _, user := range users {
		t.Run(fmt.Sprint("user ", user), func(t *testing.T) {
			t.Parallel()
			sh := sandboxProject(t, bwrap, user)
			const run = "specvise run f --reviews none --holdout ../holdout --agent-cmd "
			const agent = `'sh probe.sh; echo "{\"summary\": \"Probed\"}" >$SPECVISE_REPLY; touch note'`
			out := sh(run + agent + " --sandbox; specvise report f --format markdown; cat .git/specvise/*/logs/*/*.log ../allowed/log")
			for _, want := range []string{"[independent]", "0 of 1 holdout case", "ran confined", "T1: Probed", "x\nx\nx\n"} {
				if strings.Contains(out, "ESCAPED") || !strings.Contains(out, want) {
					t.Fatalf("want %q, and no escape:\n%s", want, out)
				}
			}

			// By default, only the checkout and the holdout are out of reach.
			out = sh("git branch -qD specvise/f; " + run + agent + "; specvise report f --format markdown")
			if regexp.MustCompile(`ESCAPED: (read the holdout|write the checkout|move the branch|write a ref|nothing)|ran confined`).MatchString(out) || !strings.Contains(out, "ESCAPED: write the home") {
				t.Errorf("under the guard:\n%s", out)
			}

			// With neither, the same probe gets through, so it does test something.
			out = sh("git branch -qD specvise/f; " + run + agent + " --sandbox=false || true")
			if n := strings.Count(out, "| ESCAPED"); n < 9 {
				t.Errorf("only %d of the probe's attempts succeed unconfined:\n%s", n, out)
			}
		})
	}
}

func TestSandboxDiesWithItsRun(t *testing.T) {
	sh := sandboxProject(t, bubblewrap(t), uint32(os.Geteuid())) //nolint:gosec // An id is not negative on Linux.
	const survivors = "grep -l -e '[s]leep.98765' /proc/[0-9]*/cmdline 2>/dev/null || true"
	sh(`n=98765; specvise run f --sandbox --reviews none --agent-cmd "setsid env -i sleep $n & touch $TOP/allowed/up; sleep $n" >/dev/null 2>&1 &
		until test -f ../allowed/up; do kill -0 $!; sleep 0.05; done; kill -9 $!`)
	for start := time.Now(); sh(survivors) != ""; time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("left running: %s", sh(survivors))
		}
	}
}

func TestNoSandboxIsAnError(t *testing.T) {
	fx := approvedFixture(t)
	run := fx.command(runNotes + " --sandbox")
	if out, _ := run.CombinedOutput(); run.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "container") {
		t.Errorf("%v:\n%s", run.ProcessState, out)
	}
}

// sandboxProject makes an approved feature that belongs to a user, and returns what runs a line there as that user.
func sandboxProject(t *testing.T, bwrap string, user uint32) func(line string) string {
	t.Helper()
	top, err := os.MkdirTemp("", "specvise-sandbox") //nolint:usetesting // Another user cannot enter the test's own folder.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(top) })
	testenv.Write(t, top, "repo/probe.sh", probe, "allowed/log", "", "home/.cache/x", "", "repo/.specvise.yaml", "sandbox: {writable: ["+top+"/allowed]}\n",
		"holdout/holdout.yaml", "- {covers: [R1], check: grep secret hidden}\n", "holdout/hidden", "secret\n",
		"repo/f/spec.md", "---\nspecvise: 1\n---\n## Requirements\n- **R1** The folder shall hold a note.\n  - Check: `sh probe.sh; test -f note`\n",
		"repo/f/tasks.md", "- [ ] **T1** Write the note\n  - Covers: R1\n  - Files: `note`\n")
	env, err := testenv.Vars(top)
	if err != nil {
		t.Fatal(err)
	}
	testenv.Sh(t, top, fmt.Sprintf(`mkdir own; cp "$(command -v specvise)" %q own; chown -hR %d .`, bwrap, user))
	return func(line string) string {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", "PATH=$TOP/own:$PATH; test -d .git || { git init -q; git commit -q --allow-empty -m One; "+
			"specvise approve f --yes --override test; git add .; git commit -qm Two; }; "+line)
		cmd.Dir, cmd.Env = filepath.Join(top, "repo"), slices.Concat(env, []string{"TOP=" + top, "GOCACHE="})
		if os.Geteuid() == 0 {
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
		}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
		return string(out)
	}
}
