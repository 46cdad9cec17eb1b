package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/file/yamlfile"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/interview"
	"example.com/specvise/rules"
)

type holdoutCase struct {
	Covers []string
	Check  string
}

// yamlSamples are a clean file of each kind, and how it is read.
var yamlSamples = map[string]struct {
	text string
	read func(t *testing.T, path string) (string, error)
}{
	config.FileName: {`# The café's settings
keep:
  - go test ./... -skip 'Slow|Flaky'
granularity: "coarse"
run:
  attempts: 2
lint:
  words: ["naïve", 'café style']
  rules:
    "vague/*": error
`, func(t *testing.T, path string) (string, error) {
		t.Helper()
		c, err := config.Load(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		c.Root, c.Source = "", nil
		return asJSON(t, c), nil
	}},
	"answers.yaml": {`intent: "The café stops sending faxes."
requirements:
  - 'The form shall have no fax field.'
  - The export shall have no fax column.
`, func(t *testing.T, path string) (string, error) {
		t.Helper()
		answers, err := interview.ReadAnswers(path, nil)
		return asJSON(t, answers), err
	}},
	"pack.yaml": {`version: 1
groups:
  - rule: judgement
    hint: "say what the café wants"
    phrases: ['best of breed', "naïve"]
allow:
  - fast path
`, readAs[rules.Pack]("pack")},
	"holdout.yaml": {`- covers:
    - "R1"
  check: grep -q "café au lait" menu.txt
`, readAs[[]holdoutCase]("holdout")},
}

func readAs[T any](schema string) func(*testing.T, string) (string, error) {
	return func(t *testing.T, path string) (string, error) {
		t.Helper()
		var value T
		err := yamlfile.Read(path, schema, &value)
		return asJSON(t, value), err
	}
}

func asJSON[T any](t *testing.T, value T) string {
	t.Helper()
	data, err := json.MarshalIndent(value, "", " ")
	must(t, err)
	return string(data) + "\n"
}

var yamlTypings = []way{
	tabIndents, curlyQuotes, lineTails,
	{"tabs after colons", replacing(`: `, ":\t")},
	{"a comment and a rule above", replacing(`\A`, "\n# Ours\n---\n")},
	{"a rule below", replacing(`\z`, "---\n")},
}

func TestSavedYAMLReadsAsCleanYAML(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	for name, s := range yamlSamples {
		t.Run(name, func(t *testing.T) {
			read := func(save func(string) string) (string, error) {
				dir := filepath.Join(t.TempDir(), "mes réglages")
				testenv.Write(t, dir, "stored", save(s.text))
				must(t, os.Symlink("stored", filepath.Join(dir, name)))
				return s.read(t, filepath.Join(dir, name))
			}
			clean, err := read(asIs)
			must(t, err)
			if !strings.Contains(clean, "café") {
				t.Fatalf("the clean file was read as %s", clean)
			}
			for _, w := range slices.Concat(encodings, invisibles, yamlTypings) {
				if got, err := read(w.save); err != nil {
					t.Errorf("%s: %v", w.name, err)
				} else {
					same(t, w.name, clean, got)
				}
			}
		})
	}
}

func TestSavedYAMLThatIsAmbiguousNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"keep: [“make a, b”]\n":                 ":1: the curly quote of “make a does not keep its text together",
		"keep:\n  - “make # all”\n":             ":2: the curly quote of “make does",
		"granularity: “a: b”\n":                 "YAML knows only straight quotes",
		"Our settings\n---\nkeep: [make]\n":     ":3: a second YAML document starts here",
		"keep: [make]\n---\nsetup: [make]\n":    ":3: a second YAML document starts here",
		"Our settings\n\nkeep: [make]\n":        ":3: not valid YAML",
		"Keep: [make]\n":                        `did you mean "keep"?`,
		"keep:\n  * make\n":                     "starts with *",
		"keep:\n  + make\n":                     ":2: keep: expected array",
		"keep:\n  1. make\n":                    ":2: keep: expected array",
		"# naïve café\nkeep: [caf\xe9, make]\n": ":2: the file is UTF-8, but the byte 0xE9",
	} {
		if err := yamlfile.Decode("config.yaml", []byte(text), "config", config.Default()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
