package agent

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func wantUsage(t *testing.T, got Usage, want string) {
	t.Helper()
	if text, _ := json.Marshal(got); string(text) != want {
		t.Errorf("usage\n got %s\nwant %s", text, want)
	}
}

func TestChoiceExplainsWhatIsWrong(t *testing.T) {
	for choice, want := range map[config.Choice]string{
		{Name: "cloud"}: "there is no agent named cloud",
		{Name: "codex"}: "codex is not on the PATH",
		{Name: "acp"}:   "needs a command",
		{Model: "m"}:    "no agent is named",
	} {
		if _, err := New(choice); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", choice, err, want)
		}
	}
}

func TestLastObject(t *testing.T) {
	for message, want := range map[string]string{
		"No object, only interface{} and \"{\".":        "",
		"Done.\n```json\n{\"a\": {\"b\": 1}}\n```\nBye": `{"a": {"b": 1}}`,
		`Not {"a": 1} but {"a": "\"}"} in func() {}`:    `{"a": "\"}"}`,
		"if x { y\n{}": `{}`,
		`Like {"issues": []}: {"issues": [{"a": 1}`: `{"issues": [{"a": 1}`,
	} {
		if got := string(lastObject(message)); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
	if got := lastObject(`{"a": "` + strings.Repeat("x", mostReply) + `"}`); len(got) != mostReply {
		t.Errorf("kept %d bytes", len(got))
	}
}

func FuzzLastObject(f *testing.F) {
	f.Add("Done: ", `}"{`)
	f.Add("```json", "\\")
	f.Fuzz(func(t *testing.T, prose, value string) {
		if found := lastObject(prose); !strings.Contains(prose, string(found)) {
			t.Fatalf("made up %q", found)
		}
		object, _ := json.Marshal(struct{ Summary string }{value})
		if got := lastObject(strings.ReplaceAll(prose, "{", "") + string(object)); string(got) != string(object) {
			t.Fatalf("got %q, want %q", got, object)
		}
	})
}

func TestTouchFollowsALinkedWorkspace(t *testing.T) {
	target, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	var u Usage
	for _, path := range []string{filepath.Join(target, "a"), filepath.Join(link, "b"), "./b", "../c", filepath.Dir(link), link, ""} {
		u.touch(link, path)
	}
	wantUsage(t, u, `{"touched":["a","b"]}`)
}
