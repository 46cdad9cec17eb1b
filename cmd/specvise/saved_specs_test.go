package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/lint"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

// sample is a clean feature in one dialect.
type sample struct {
	dialect spec.Dialect
	files   []txtar.File
}

func eachSample(t *testing.T, test func(*testing.T, sample)) {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	for _, dialect := range []spec.Dialect{spec.Native, spec.SpecKit, spec.Kiro, spec.OpenSpec, spec.Superpowers, spec.FreeForm} {
		t.Run(string(dialect), func(t *testing.T) { test(t, readSample(t, dialect)) })
	}
}

func readSample(t *testing.T, dialect spec.Dialect) sample {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "saved", string(dialect)+".txtar"))
	must(t, err)
	return sample{dialect, archive.Files}
}

func asIs(s string) string { return s }

// write saves the sample in a folder, and returns the path of its first file.
func (s sample) write(t *testing.T, dir string, save func(string) string) string {
	t.Helper()
	for _, f := range s.files {
		testenv.Write(t, dir, f.Name, save(string(f.Data)))
	}
	return filepath.Join(dir, s.files[0].Name)
}

// result is what specvise makes of a feature.
type result struct {
	meaning     string // the model, the findings and the plan
	fingerprint string // the positions of the findings, and the hashes of an approval
}

func resultOf(t *testing.T, path string) result {
	t.Helper()
	f, err := spec.Load(path)
	must(t, err)
	var meaning, fingerprint strings.Builder
	meaning.WriteString(modelOf(f))

	findings, score, err := lint.Feature(f)
	must(t, err)
	var found []string
	for _, finding := range findings {
		found = append(found, fmt.Sprintln("finding", filepath.Base(finding.Path), finding.Rule, finding.Severity, finding.Message))
		fmt.Fprintln(&fingerprint, finding.Line, finding.Column)
	}
	slices.Sort(found)
	fmt.Fprintln(&meaning, strings.Join(found, ""), score)

	if len(f.Requirements) > 0 {
		plan, err := planner.Plan(t.Context(), f, planner.Options{})
		must(t, err)
		meaning.WriteString("plan " + tasksOf(plan.Feature))
	}
	lock := approval.New(f, config.Default(), tasksize.Medium, nil)
	fmt.Fprintln(&fingerprint, lock.Files, lock.Requirements, lock.Constraints, lock.Tasks)
	return result{meaning.String(), fingerprint.String()}
}

func modelOf(f *spec.Feature) string {
	var b strings.Builder
	fmt.Fprintln(&b, f.Dialect, f.Title, f.Granularity(), len(f.OutOfScope), "intent", f.Intent.Source())
	for _, r := range f.Requirements {
		fmt.Fprintln(&b, r.Kind, r.ID, r.Lens, r.Change, r.Text, bulletsOf(r.Bullets))
		for _, c := range r.Criteria {
			fmt.Fprintln(&b, "criterion", c.ID, c.Text, bulletsOf(c.Bullets))
		}
	}
	for _, c := range f.Constraints {
		fmt.Fprintln(&b, "constraint", c.ID, c.Text, bulletsOf(c.Bullets))
	}
	for _, l := range f.Lenses {
		fmt.Fprintln(&b, "lens", l.Lens, l.Reason, len(l.Requirements))
	}
	for _, doc := range f.Docs {
		for _, u := range doc.Unread {
			fmt.Fprintln(&b, "unread", u.Reason)
		}
	}
	return b.String() + tasksOf(f)
}

func tasksOf(f *spec.Feature) string {
	var b strings.Builder
	graph := f.Graph()
	for _, task := range f.Tasks {
		fmt.Fprint(&b, "task ", task.ID, " ", task.Title, " ", task.Kind, " ", task.Done, task.Optional, task.Parallel, " ", bulletsOf(task.Bullets))
		for _, ref := range task.Covers {
			b.WriteString(" covers " + ref.ID)
		}
		for _, needed := range graph.Needs(task) {
			b.WriteString(" needs " + needed.ID)
		}
		b.WriteString("\n")
	}
	return b.String()
}

// bulletsOf spells commands in hexadecimal, so that no leniency of the comparison reaches them.
func bulletsOf(b spec.Bullets) string {
	var commands []string
	for _, c := range slices.Concat(b.Checks, b.Keeps) {
		commands = append(commands, fmt.Sprintf("%x", c.Text))
	}
	return fmt.Sprint(b.Files, b.Protect, b.Unlock, len(b.Checks), commands)
}

// untyped drops what the model quotes as it was typed: case, quotes, colons, emphasis and spacing.
var untyped = then(strings.ToLower, strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", ":", "", "*", "").Replace,
	replacing(`[ \t]+`, " "), replacing(`line \d+`, "line"))

func same(t *testing.T, name, clean, got string) {
	t.Helper()
	if diff := udiff.Unified("clean", name, clean, got); diff != "" {
		t.Error(diff)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSavedSpecsReadAsCleanOnes(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample) {
		t.Helper()
		clean := resultOf(t, s.write(t, t.TempDir(), asIs))
		if !strings.HasPrefix(clean.meaning, string(s.dialect)+" ") || !strings.Contains(clean.meaning, "finding ") {
			t.Fatalf("the sample must be in its dialect and have a finding:\n%s", clean.meaning)
		}
		for _, w := range slices.Concat(encodings, invisibles) {
			got := resultOf(t, s.write(t, t.TempDir(), w.save))
			same(t, w.name, clean.meaning+clean.fingerprint, got.meaning+got.fingerprint)
		}
		for _, w := range typings {
			got := resultOf(t, s.write(t, t.TempDir(), w.save))
			same(t, w.name, untyped(clean.meaning), untyped(got.meaning))
		}
	})
}

func TestEveryWayOfSavingChangesTheSample(t *testing.T) {
	clean := string(readSample(t, spec.Native).files[0].Data)
	for _, w := range slices.Concat(encodings, invisibles, typings) {
		// The sample's ids are bold already.
		if w.save(clean) == clean != (w.name == "bold ids") {
			t.Errorf("%s tests nothing", w.name)
		}
	}
}

func TestSavedSpecsAreFoundByAnyPath(t *testing.T) {
	eachSample(t, func(t *testing.T, s sample) {
		t.Helper()
		root, first := t.TempDir(), s.files[0].Name
		store := filepath.Join(root, "store")
		clean := resultOf(t, s.write(t, store, asIs))

		s.write(t, filepath.Join(root, "My Spécs 日本 [2]"), asIs)
		must(t, os.Symlink(store, filepath.Join(root, "linked folder")))
		for _, f := range s.files {
			link := filepath.Join(root, "linked files", f.Name)
			must(t, os.MkdirAll(filepath.Dir(link), 0o755))
			must(t, os.Symlink(filepath.Join(store, f.Name), link))
		}
		walk := func(folder string) string {
			report, err := lint.Run(t.Context(), lint.Options{Paths: []string{filepath.Join(root, folder)}, All: true})
			must(t, err)
			return fmt.Sprintln(len(report.Files), len(report.Findings), report.Refused)
		}
		for _, folder := range []string{"My Spécs 日本 [2]", "linked folder", "linked files"} {
			got := resultOf(t, filepath.Join(root, folder, first))
			same(t, folder, clean.meaning+clean.fingerprint+walk("store"), got.meaning+got.fingerprint+walk(folder))
		}
	})
}
