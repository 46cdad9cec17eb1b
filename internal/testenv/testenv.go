// Package testenv builds the environment that tests run in, so that no real agent, login or git
// setting of the machine can reach them.
package testenv

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// tools are all that a test's PATH holds, where the machine has them.
const tools = `sh bash git go gofmt make cat sed grep awk cut sort head tail wc tr diff cmp cp mv rm ln ls mkdir mktemp touch
	chmod dirname basename sleep echo printf env test true false kill yes setsid nohup ps dd uname`

// Vars returns a whole environment, with its HOME and PATH in dir.
func Vars(dir string, moreTools ...string) ([]string, error) {
	bin, home := filepath.Join(dir, "bin"), filepath.Join(dir, "home")
	const identity = "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"
	if err := cmp.Or(os.MkdirAll(bin, 0o755), os.MkdirAll(home, 0o755), os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(identity), 0o644)); err != nil {
		return nil, err
	}
	for _, tool := range append(strings.Fields(tools), moreTools...) {
		if path, err := exec.LookPath(tool); err == nil {
			if err := os.Symlink(path, filepath.Join(bin, tool)); err != nil {
				return nil, err
			}
		}
	}
	vars := []string{
		"PATH=" + bin, "HOME=" + home, "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		"GOCACHE=" + goCache, "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false", "GOTELEMETRYDIR=" + os.DevNull, "GORACE=atexit_sleep_ms=0",
	}
	// Under `go test -cover`, the program that a test starts adds its counts to those of the test.
	if dir := os.Getenv("GOCOVERDIR"); dir != "" {
		vars = append(vars, "GOCOVERDIR="+dir)
	}
	return vars, nil
}

// goCache is the real one, since the examples would otherwise rebuild the standard library.
var goCache = func() string {
	if dir := os.Getenv("GOCACHE"); dir != "" {
		return dir
	}
	dir, _ := os.UserCacheDir()
	return filepath.Join(dir, "go-build")
}()

// Isolate replaces the environment of the test binary, for a TestMain. It returns m.Run's status.
func Isolate(m *testing.M) int {
	dir, err := os.MkdirTemp("", "specvise-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	vars, err := Vars(dir)
	if err != nil {
		panic(err)
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); !strings.HasPrefix(name, "SPECVISE_") && name != "TMPDIR" {
			_ = os.Unsetenv(name)
		}
	}
	for _, entry := range vars {
		name, value, _ := strings.Cut(entry, "=")
		_ = os.Setenv(name, value)
	}
	return m.Run()
}

// Write creates files under a folder, given as path, content, path, content.
func Write(tb testing.TB, dir string, pairs ...string) {
	tb.Helper()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(dir, pairs[i])
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(pairs[i+1]), 0o644)); err != nil {
			tb.Fatal(err)
		}
	}
}

// Sh runs a command line in a folder, and returns its output. A failure ends the test.
func Sh(tb testing.TB, dir, line string) string {
	tb.Helper()
	cmd := exec.CommandContext(context.Background(), "sh", "-ec", line)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", line, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Node is the machine's Node.js, found before any test changes the PATH.
var Node, _ = exec.LookPath("node")

// NPMBin is where .ci/run has installed other people's programs, or "".
func NPMBin() string { return os.Getenv("SPECVISE_NPM_BIN") }
