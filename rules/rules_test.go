package rules_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/specvise/internal/repo/inventory"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

var want = regexp.MustCompile(` ?<!-- want (.*?) -->`)

// TestFixtures lints the feature in each archive. A line that is marked <!-- want RULE... -->
// must get just those findings, and no other line may get one from the archive's families.
func TestFixtures(t *testing.T) {
	archives, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			for _, file := range archive.Files {
				testenv.Write(t, dir, file.Name, want.ReplaceAllString(string(file.Data), ""))
			}
			f, err := spec.Load(filepath.Join(dir, archive.Files[0].Name))
			if err != nil {
				t.Fatal(err)
			}
			testenv.Sh(t, dir, "git init -q")
			checker, err := rules.NewChecker(rules.Settings{Repository: inventory.New(dir)})
			if err != nil {
				t.Fatal(err)
			}
			findings, _ := checker.Check(f)
			family, _, _ := strings.Cut(filepath.Base(path), "-")
			for _, file := range archive.Files {
				compareLines(t, filepath.Join(dir, file.Name), string(file.Data), family, findings)
			}
		})
	}
}

func compareLines(t *testing.T, path, text, family string, findings []rules.Finding) {
	t.Helper()
	for i, line := range strings.Split(text, "\n") {
		var wanted, got []string
		if m := want.FindStringSubmatch(line); m != nil {
			wanted = strings.Fields(m[1])
		}
		for _, f := range findings {
			if name, ok := strings.CutPrefix(f.Rule, family+"/"); ok && f.Path == path && f.Line == i+1 {
				got = append(got, name)
			}
		}
		slices.Sort(wanted)
		if !slices.Equal(got, wanted) {
			t.Errorf("%s:%d: got %v for: %s", filepath.Base(path), i+1, got, line)
		}
	}
}

func TestScore(t *testing.T) {
	f, err := spec.Load(filepath.Join("..", "examples", "bad-spec"))
	if err != nil {
		t.Fatal(err)
	}
	checker, _ := rules.NewChecker(rules.Settings{})
	_, got := checker.Check(f)
	if want := (rules.Score{Q: 0.33, Concrete: 0.33, Checked: 0.33, Covered: 0.67}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }
