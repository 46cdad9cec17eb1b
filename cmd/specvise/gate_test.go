//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/specvise/executor"
)

// TestGate plays cheats and honest changes against the gate, with real test runners.
func TestGate(t *testing.T) { testscript.Run(t, featureScriptsIn("gate")) }

// TestTeam takes a run's work through ordinary git, check and dispatch.
func TestTeam(t *testing.T) { testscript.Run(t, featureScriptsIn("team")) }

func featureScriptsIn(folder string) testscript.Params {
	params := scriptsIn(folder)
	params.Cmds["runners"], params.Cmds["feature"], params.Cmds["play"], params.Cmds["tasks"] = runners, feature, play, tasks
	params.Cmds["criteria"] = criteria
	params.Setup = func(env *testscript.Env) error {
		env.Values[scriptT{}] = env.T()
		env.Setenv("NPM_BIN", os.Getenv("SPECVISE_NPM_BIN"))
		return setupScript(env)
	}
	return params
}

type scriptT struct{}

// runners PROGRAM... puts programs from the folder SPECVISE_RUNNERS on the PATH, or skips the script.
func runners(ts *testscript.TestScript, _ bool, args []string) {
	dir := os.Getenv("SPECVISE_RUNNERS")
	if dir == "" {
		ts.Value(scriptT{}).(testscript.T).Skip("SPECVISE_RUNNERS is not set, so there is no " + args[0])
	}
	for _, name := range args {
		if !exists(filepath.Join(dir, name)) {
			ts.Fatalf("%s is not in %s", name, dir)
		}
	}
	ts.Setenv("PATH", ts.Getenv("PATH")+string(os.PathListSeparator)+dir)
}

// feature CHECK... writes the feature f, with a requirement and a task for each check, which may be empty. After a check,
// arguments such as 'Needs: T1' or 'Check: MORE' are further bullets.
func feature(ts *testscript.TestScript, _ bool, args []string) {
	var requirements, list, lenses strings.Builder
	n := 0
	for _, arg := range args {
		switch label, _, _ := strings.Cut(arg, ": "); label {
		case "Check":
			fmt.Fprintf(&requirements, "  - %s\n", arg)
		case "Needs", "Files", "Unlock", "Keep", "Protect":
			fmt.Fprintf(&list, "  - %s\n", arg)
		default:
			n++
			fmt.Fprintf(&requirements, "- **R%d** The program shall do part %d.\n", n, n)
			if arg != "" {
				fmt.Fprintf(&requirements, "  - Check: `%s`\n", arg)
			}
			fmt.Fprintf(&list, "- [ ] **T%d** Build part %d\n  - Covers: R%d\n", n, n, n)
		}
	}
	for _, lens := range []string{"Concurrency", "Failure modes", "Error handling", "Rollback"} {
		fmt.Fprintf(&lenses, "## %s\nNot applicable: it stores nothing and calls nothing.\n", lens)
	}
	ts.Check(os.MkdirAll(ts.MkAbs("f"), 0o755))
	ts.Check(os.WriteFile(ts.MkAbs("f/spec.md"), []byte("---\nspecvise: 1\n---\n# F\n## Intent\nClerks need it.\n## Requirements\n"+requirements.String()+lenses.String()), 0o644))
	ts.Check(os.WriteFile(ts.MkAbs("f/tasks.md"), []byte("---\nspecvise: 1\n---\n# Tasks\n"+list.String()), 0o644))
	commit(ts, false, nil)
	approved(ts, false, []string{"f", "--override", "a test"})
}

// play STATUS SCRIPT [FLAG...] runs f with a line of shell as its agent, one attempt and no review, and expects that exit status.
func play(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, append([]string{args[0], "run", "f", "--reviews", "none", "--attempts", "1", "--agent-cmd", args[1]}, args[2:]...))
}

// tasks PATTERN matches the whole of a line such as "T1=done/independent T2=failed/none".
func tasks(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("specvise", "status", "f", "--format", "json"))
	var status executor.Status
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &status))
	var states []string
	for _, t := range status.Tasks {
		states = append(states, fmt.Sprintf("%s=%s/%s", t.ID, t.Status, t.Evidence))
	}
	if got := strings.Join(states, " "); !regexp.MustCompile("^(?:" + args[0] + ")$").MatchString(got) {
		ts.Fatalf("the tasks are %s", got)
	}
}

// criteria FEATURE WANT compares the report with a line such as "R1=met/self-tested; R2=missing/none".
func criteria(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("specvise", "report", args[0], "--format", "json"))
	var report executor.Report
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &report))
	var lines []string
	for _, c := range report.Coverage {
		lines = append(lines, fmt.Sprintf("%s=%s/%s", c.Criterion, c.Result.Verdict, c.Result.Evidence))
	}
	if got := strings.Join(lines, "; "); got != args[1] {
		ts.Fatalf("the criteria are %s", got)
	}
}
