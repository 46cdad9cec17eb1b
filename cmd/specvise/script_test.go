package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/schemas"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"specvise": main})
}

// TestScripts runs the user stories in testdata/script through the real main.
func TestScripts(t *testing.T) {
	testscript.Run(t, scriptsIn("script"))
}

func scriptsIn(folder string) testscript.Params {
	return testscript.Params{
		Dir:                 filepath.Join("testdata", folder),
		Setup:               setupScript,
		RequireExplicitExec: true,
		Condition: func(name string) (bool, error) {
			variable, ok := strings.CutPrefix(name, "env:")
			if !ok {
				return false, errors.New("unknown condition " + name)
			}
			return os.Getenv(variable) != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":    exits,
			"conforms": conforms,
			"commit":   commit,
			"approved": approved,
		},
	}
}

// setupScript moves the script's files into a folder of their own, so that HOME lies outside the repository.
func setupScript(env *testscript.Env) error {
	files, err := os.ReadDir(env.WorkDir)
	if err != nil {
		return err
	}
	env.Cd = filepath.Join(env.WorkDir, "repo")
	err = os.Mkdir(env.Cd, 0o755)
	for _, f := range files {
		if f.Name() != ".tmp" && f.Name() != "outside" {
			err = errors.Join(err, os.Rename(filepath.Join(env.WorkDir, f.Name()), filepath.Join(env.Cd, f.Name())))
		}
	}
	vars, varsErr := testenv.Vars(env.WorkDir, "specvise", "base64")
	root, absErr := filepath.Abs(filepath.Join("..", ".."))
	shared := filepath.Join(root, "cmd", "specvise", "testdata", "shared")
	for _, entry := range append(vars, "ROOT="+root, "SHARED="+shared, "AGENT=sh "+filepath.Join(shared, "agent.sh"), "CORPUS="+os.Getenv("SPECVISE_CORPUS")) {
		name, value, _ := strings.Cut(entry, "=")
		env.Setenv(name, value)
	}
	return errors.Join(err, varsErr, absErr)
}

// exits STATUS ARGS... runs specvise and expects that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("specvise", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// conforms SCHEMA FILE checks JSON against one of the published schemas.
func conforms(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(schemas.Validate(args[0], []byte(ts.ReadFile(args[1]))))
}

// commit commits everything, in a new repository if there is none.
func commit(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("sh", "-ec", "test -d .git || git init -q; git add -A; git commit -q --allow-empty -m 'Work by the user'"))
}

// approved FEATURE approves and commits a feature. One that does not exist is copied from testdata/shared.
func approved(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o755))
	for _, name := range []string{"spec.md", "tasks.md"} {
		if path := ts.MkAbs(filepath.Join(args[0], name)); !exists(path) {
			ts.Check(os.WriteFile(path, []byte(ts.ReadFile(filepath.Join(ts.Getenv("SHARED"), name))), 0o644))
		}
	}
	ts.Check(ts.Exec("specvise", append([]string{"approve", "--yes"}, args...)...))
	commit(ts, false, nil)
}

func sharedFile(tb testing.TB, name string) string {
	tb.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", "shared", name))
	if err != nil {
		tb.Fatal(err)
	}
	return path
}
