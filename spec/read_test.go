package spec_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

var update = flag.Bool("update", false, "rewrite the expectations in testdata")

// TestRead loads the feature of the first file of each archive, and compares it with the file "want".
func TestRead(t *testing.T) {
	archives, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir, want := t.TempDir(), &archive.Files[len(archive.Files)-1]
			for _, file := range archive.Files {
				testenv.Write(t, dir, file.Name, string(file.Data))
			}
			f, err := spec.Load(filepath.Join(dir, archive.Files[0].Name))
			if err != nil {
				t.Fatal(err)
			}
			got := outline(f)
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := udiff.Unified("want", "got", string(want.Data), got); diff != "" {
				t.Error(diff)
			}
			checkTicking(t, f)
		})
	}
}

// outline prints everything that was read, a line each.
func outline(f *spec.Feature) string {
	var b strings.Builder
	line := func(head string, facts ...string) {
		for i := 0; i < len(facts); i += 2 {
			if value := strings.Trim(facts[i+1], "[]"); value != "" && value != "false" {
				head += " | " + facts[i] + "=" + value
			}
		}
		b.WriteString(head + "\n")
	}
	bullets := func(x spec.Bullets) []string {
		text := func(c spec.Command) string { return c.Text }
		return []string{
			"check", join(x.Checks, text), "keep", join(x.Keeps, text),
			"files", fmt.Sprint(x.Files), "protect", fmt.Sprint(x.Protect), "unlock", fmt.Sprint(x.Unlock),
		}
	}
	line(string(f.Dialect), "files", join(f.Files, filepath.Base), "intent", f.Intent.Source())
	for _, r := range f.Requirements {
		line(fmt.Sprintf("%s %s: %s", r.Kind, r.ID, r.Text), append(bullets(r.Bullets), "lens", string(r.Lens), "change", r.Change, "done", fmt.Sprint(r.Done))...)
		for _, c := range r.Criteria {
			line("  criterion "+c.ID+": "+c.Text, bullets(c.Bullets)...)
		}
	}
	for _, c := range f.Constraints {
		line("constraint "+c.ID+": "+c.Text, bullets(c.Bullets)...)
	}
	for _, l := range f.Lenses {
		line("lens "+string(l.Lens), "not applicable", l.Reason)
	}
	for _, p := range f.OutOfScope {
		line("out of scope: " + strings.TrimLeft(p.Source(), "-*+1. "))
	}
	graph := f.Graph()
	for _, t := range f.Tasks {
		line("task "+t.ID+": "+t.Title, append(bullets(t.Bullets), "kind", strings.TrimPrefix(string(t.Kind), "code"),
			"done", fmt.Sprint(t.Done), "optional", fmt.Sprint(t.Optional), "dropped", fmt.Sprint(t.Dropped), "all", fmt.Sprint(t.CoversAll),
			"for a person", join(t.ManualSteps, func(s spec.ManualStep) string { return s.Place.Source() }),
			"covers", join(t.Covers, func(r spec.Ref) string { return r.ID }), "after", join(graph.Needs(t), func(n *spec.Task) string { return n.ID }))...)
	}
	for _, doc := range f.Docs {
		for _, u := range doc.Unread {
			line(fmt.Sprintf("unread %s: %s", u.Kind, strings.SplitN(u.Place.Source(), "\n", 2)[0]), "loss", []string{"", "doubtful", "lost", "apart"}[u.Loss])
		}
	}
	return b.String()
}

func join[T any](list []T, text func(T) string) string {
	var texts []string
	for _, item := range list {
		texts = append(texts, text(item))
	}
	return strings.Join(texts, ", ")
}
