package integrate

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/testenv"
)

func install(t *testing.T, root string, names ...string) map[string]Outcome {
	t.Helper()
	setup, err := Install(root, names)
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[string]Outcome{}
	for _, f := range setup.Files {
		outcomes[f.Path] = f.Outcome
	}
	return outcomes
}

func filesIn(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(root, path))
		files[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// keepsAll reports whether after is before with nothing but insertions, white space aside.
func keepsAll(before, after string) bool {
	for _, r := range strings.Join(strings.Fields(before), "") {
		_, rest, found := strings.Cut(after, string(r))
		if !found {
			return false
		}
		after = rest
	}
	return true
}

func TestEverySettingStaysAndASecondRunChangesNothing(t *testing.T) {
	for name, a := range agents {
		if a.settings == "" {
			continue
		}
		list := a.hooks[0].list
		hooks := `[{"command": "theirs"}]`
		if len(list) == 2 {
			hooks = `{"Stop": [], "` + list[1] + `": ` + hooks + `}`
		}
		for _, before := range []string{
			"", "{}", " \n", "{ // nothing yet\n}",
			`{"z":12345678901234567890,"a":"<é\u00e9>","version":7,"hooks":` + hooks + `}`,
			"\ufeff{\r\n\t\"hooks\": " + hooks + ", /* } */\r\n\t\"b\": 1.50 // last\r\n}\r\n",
			`{"a": [1,], }`,
			`{"hooks": 1, "hooks": ` + hooks + `}`,
		} {
			root := t.TempDir()
			testenv.Write(t, root, a.settings, before)
			install(t, root, name)
			first := filesIn(t, root)
			after := first[a.settings]
			if !keepsAll(before, after) || strings.Contains(before, "\r") && strings.Count(after, "\r\n") != strings.Count(after, "\n") {
				t.Errorf("%s: %q became %q", name, before, after)
			}
			if json.Valid([]byte(before)) && !json.Valid([]byte(after)) {
				t.Errorf("%s: no longer plain JSON: %s", name, after)
			}
			standard, err := hujson.Standardize([]byte(strings.TrimPrefix(after, byteOrderMark)))
			var read struct{ Hooks json.RawMessage }
			if err != nil || json.Unmarshal(standard, &read) != nil {
				t.Fatalf("%s: %v: %s", name, err, after)
			}
			if !strings.Contains(string(read.Hooks), a.hooks[0].mark) || strings.Contains(before, "theirs") != strings.Contains(string(read.Hooks), "theirs") {
				t.Errorf("%s: an agent would read these hooks: %s", name, read.Hooks)
			}
			for path, outcome := range install(t, root, name) {
				if outcome != Current {
					t.Errorf("%s: a second run has outcome %d for %s", name, outcome, path)
				}
			}
			if !maps.Equal(first, filesIn(t, root)) {
				t.Errorf("%s: a second run changed %q", name, before)
			}
		}
	}
}

func TestAHookThatTheUserChangedIsNotAddedAgain(t *testing.T) {
	root := t.TempDir()
	testenv.Write(t, root, ".codex/hooks.json", `{"hooks":{"PostToolUse":[{"hooks":[{"command":"go tool specvise hook codex","timeout":5}]}]}}`)
	if outcome := install(t, root, "codex")[".codex/hooks.json"]; outcome != Current {
		t.Errorf("outcome %d", outcome)
	}
}

func TestSettingsThatCannotTakeAHookAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": }`:                            ".claude/settings.json: not valid JSON: line 1, column 7",
		`[]`:                                 ".claude/settings.json:1: the file is not an object",
		"{\n\"hooks\": null}":                `.claude/settings.json:2: "hooks" is not an object`,
		`{"hooks":{"PermissionRequest":{}}}`: `"PermissionRequest" is not a list`,
	} {
		root := t.TempDir()
		testenv.Write(t, root, ".claude/settings.json", text)
		if _, err := Install(root, []string{"codex", "claude"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestOwnFilesAreUpdatedUnlessEdited(t *testing.T) {
	const older, edited, checkedOut = ".agents/skills/specvise-lint/SKILL.md", ".opencode/plugins/specvise.js", ".agents/skills/specvise-plan/SKILL.md"
	root := t.TempDir()
	install(t, root, "opencode")
	want := filesIn(t, root)
	want[edited] = "// Ours.\n" + want[edited]
	want[checkedOut] = strings.ReplaceAll(want[checkedOut], "\n", "\r\n")
	testenv.Write(t, root, older, stamped{"", "<!-- ", " -->"}.stamp("An older text.\n"), edited, want[edited], checkedOut, want[checkedOut])

	got := install(t, root, "opencode")
	if got[older] != Written || got[edited] != Edited || got[checkedOut] != Current || !maps.Equal(filesIn(t, root), want) {
		t.Errorf("outcomes: %v", got)
	}
}

func TestSkillFoldersMayBeLinked(t *testing.T) {
	root := t.TempDir()
	testenv.Write(t, root, ".agents/skills/theirs/SKILL.md", "x", ".claude/settings.json", "{}")
	if err := os.Symlink(filepath.Join("..", ".agents", "skills"), filepath.Join(root, ".claude", "skills")); err != nil {
		t.Skip(err)
	}
	install(t, root, Agents()...)
}

func TestSkillsHaveTheStandardsFrontMatter(t *testing.T) {
	root := t.TempDir()
	install(t, root, "opencode")
	for path, text := range filesIn(t, filepath.Join(root, sharedSkills)) {
		var front struct{ Name, Description string }
		if err := yaml.Unmarshal([]byte(strings.Split(text, "---\n")[1]), &front); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if path != front.Name+"/SKILL.md" || front.Description == "" || len(front.Description) > 1024 {
			t.Errorf("%s: %+v", path, front)
		}
		if !strings.Contains(text, "Never run `specvise approve`") {
			t.Errorf("%s does not leave approval to the person", path)
		}
	}
}
