package approval

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const (
	native   = "---\nspecvise: 1\n---\n"
	specText = native + "# Notes\n\n## Requirements\n- **R1** It shall save a note.\n  - Check: `saves && true`\n\n## Constraints\n- **C1** The API stays.\n  - Keep: `api`\n"
	taskList = native + "# Tasks\n\n- [x] **T1** Open the store\n- [ ] **T2** Write to it\n  - Covers: R1\n  - Check: `api`\n"
)

// approved moves into a repository where the feature f has been approved on this machine, and committed.
func approved(t *testing.T) (*Lock, *spec.Feature) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	testenv.Write(t, ".", "f/spec.md", specText, "f/tasks.md", taskList, config.FileName, "setup: [install]\n")
	f, c := must(spec.Load("f")), must(config.Load("."))
	l := New(f, c, "medium", [][]string{{"T1"}, {"T2"}})
	l.ApprovedBy = "Test"
	if err := l.Save(f); err != nil {
		t.Fatal(err)
	}
	testenv.Sh(t, ".", "git init -q; git add .; git commit -qm Plan")
	return l, f
}

func TestALockIsReadAsItWasSaved(t *testing.T) {
	l, f := approved(t)
	if got := must(Read(f.Layout)); !bytes.Equal(got.Bytes(), l.Bytes()) {
		t.Errorf("read %+v, saved %+v", got, l)
	}
	if !slices.Equal(l.Commands, []string{"api", "install", "saves && true"}) || !slices.Equal(l.Done, []string{"T1"}) {
		t.Errorf("commands %q, done %q", l.Commands, l.Done)
	}
}

func TestTrustIsForOneLockOnOneMachine(t *testing.T) {
	l, _ := approved(t)
	edited := *l
	edited.Commands = append(slices.Clone(l.Commands), "upload")
	if !l.IsTrusted() || edited.IsTrusted() {
		t.Errorf("the saved lock is trusted: %v; an edited one: %v", l.IsTrusted(), edited.IsTrusted())
	}
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	if l.IsTrusted() {
		t.Error("another machine trusts the lock")
	}
}

func TestCheck(t *testing.T) {
	edited := []string{"f/spec.md", strings.Replace(specText, "save a note", "lose a note", 1)}
	const diff, otherMachine = "+- **R1** It shall lose a note.", `rm -r "$XDG_STATE_HOME"; `
	for _, c := range []struct {
		name, script string
		files        []string
		lock         func(*Lock)
		want         string
	}{
		{name: "untouched"},
		{name: "ticked", files: []string{"f/tasks.md", strings.ReplaceAll(taskList, "[ ]", "[x]")}},
		{name: "other line ends", files: []string{"f/spec.md", strings.ReplaceAll(specText, "\n", "\r\n")}},
		{name: "edited, with the text on record", script: "rm -rf .git", files: edited, want: diff},
		{name: "edited, with the text in git", script: otherMachine, files: edited, want: diff},
		{name: "edited, with the text nowhere", script: otherMachine + "rm -rf .git", files: edited, want: "its approved text is not on this machine"},
		{name: "new file", files: []string{"f/design.md", "# Design\n"}, want: "design.md is new"},
		{name: "file gone", script: "rm f/spec.md", want: "spec.md is gone"},
		{name: "config", files: []string{config.FileName, "setup: [upload]\n"}, want: "+setup: upload"},
		{name: "config that runs nothing", files: []string{config.FileName, "setup: [install]\nrun: {jobs: 2}\n"}},
		{name: "command left out", lock: func(l *Lock) { l.Commands = l.Commands[1:] }, want: "does not list the command: api"},
		{name: "task left out", lock: func(l *Lock) { l.Units = l.Units[:1] }, want: "task T2 was left out"},
		{name: "read differently", lock: func(l *Lock) { l.Requirements["R1"] = "other" }, want: "requirement R1 is read differently"},
		{name: "newly read", lock: func(l *Lock) { delete(l.Constraints, "C1") }, want: "constraint C1 is read now"},
		{name: "no longer read", lock: func(l *Lock) { l.Tasks["T9"] = "other" }, want: "task T9 was read then"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l, _ := approved(t)
			testenv.Write(t, ".", c.files...)
			testenv.Sh(t, ".", c.script)
			if c.lock != nil {
				c.lock(l)
			}
			f, settings := must(spec.Load("f")), must(config.Load("."))
			if got := l.Difference(t.Context(), f, settings); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
				t.Errorf("the difference is %q, want %q", got, c.want)
			}
			if err := l.Check(t.Context(), f, settings); (fault.KindOf(err) == fault.Waiting) != (c.want != "") {
				t.Errorf("Check gives %v", err)
			}
		})
	}
}

func TestLocksThatCannotBeUsed(t *testing.T) {
	l, f := approved(t)
	text := string(l.Bytes())
	for _, c := range []struct{ content, want string }{
		{text[:len(text)/2], "damaged"},
		{`{"version": 1}`, "damaged"},
		{strings.Replace(text, `"version": 1`, `"version": 99`, 1), "99"},
	} {
		if _, err := Parse(f.Layout, []byte(c.content)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q, for:\n%s", err, c.want, c.content)
		}
	}
	testenv.Write(t, filepath.Dir(l.recordPath()), filepath.Base(l.recordPath()), `{"version": 99}`)
	if _, err := Read(f.Layout); err == nil {
		t.Error("a later release's record of trust was accepted")
	}
	testenv.Sh(t, ".", "rm "+Path(f.Layout))
	if got, err := Read(f.Layout); got != nil || err != nil {
		t.Errorf("no lock gives %v, %v", got, err)
	}
}
