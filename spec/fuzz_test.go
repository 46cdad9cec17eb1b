package spec_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/specvise/spec"
)

func addSeeds(f *testing.F, add func([]byte)) {
	f.Helper()
	archives, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	for _, path := range archives {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for part := range bytes.SplitSeq(data, []byte(" --\n")) {
			add(part)
		}
	}
	add([]byte("\xff\xfe#\x00 \x00A\x00\r\x00\n\x00"))
	add([]byte("1. [ ] T1 a\n  1. Check: `b “c”`\n-\t[ ] T2\n  * Needs: T1-T3\n\nRollback\n---\n**R1**: a **R2**: b"))
	add([]byte("- R1: ![a](data:image/png;base64," + strings.Repeat("A", 1024) + ") <!-- b -->"))
	add([]byte("- [ ] T1 caf\xe9\r- [x]\xa0T2 b"))
}

// FuzzRead reads any bytes as a spec, a task list and a plan. Every place must lie within the text.
func FuzzRead(f *testing.F) {
	addSeeds(f, func(data []byte) { f.Add(data) })
	empty, _ := new(spec.Loader).Read(spec.Layout{Path: "f"})
	f.Fuzz(func(t *testing.T, data []byte) {
		feature, err := empty.With(filepath.Join("f", "spec.md"), data)
		if err != nil {
			return
		}
		if feature, err = feature.With(filepath.Join("f", "tasks.md"), data); err != nil {
			t.Fatalf("read as a spec, but not as tasks: %v", err)
		}
		checkPlaces(t, feature)
		for _, name := range []string{"plan.md", "bugfix.md"} {
			alone, _ := empty.With(filepath.Join("f", name), data)
			checkPlaces(t, alone)
		}
	})
}

func checkPlaces(t *testing.T, feature *spec.Feature) {
	t.Helper()
	places := []spec.Place{feature.Intent}
	for _, doc := range feature.Docs {
		places = append(places, doc.All())
		for _, p := range doc.Blocks {
			places = append(places, p.Place)
		}
		for _, u := range doc.Unread {
			places = append(places, u.Place)
		}
	}
	for _, req := range feature.Requirements {
		places = append(places, req.Place, req.Whole)
	}
	for _, task := range feature.Tasks {
		places = append(places, task.Place, task.Body, task.Whole)
		for _, tick := range task.Tick(true) {
			places = append(places, tick.Place)
		}
	}
	for _, p := range places {
		if !p.IsZero() && (p.Start > p.End || p.End > len(p.Doc.Text) || p.Line() < 1 || p.Column() < 1 || !strings.Contains(p.Lines().Source(), p.Source()) || len(p.Quote()) > len(p.Source())) {
			t.Fatalf("a place at %d-%d in a text of %d bytes", p.Start, p.End, len(p.Doc.Text))
		}
		p.Unticked() // it would panic on statuses that overlap
	}
	if outline(feature) == "" {
		t.Fatal("no outline")
	}
}

// FuzzEdit inserts a text and takes it out again, and ticks a box and unticks it. Both must restore the bytes.
func FuzzEdit(f *testing.F) {
	addSeeds(f, func(data []byte) { f.Add(data, uint(7), "- [ ] T9 new\n") })
	f.Fuzz(func(t *testing.T, data []byte, offset uint, text string) {
		doc, err := spec.Parse("tasks.md", data)
		if err != nil || !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00\u00a0\ufeff") {
			return
		}
		at := int(offset % uint(len(doc.Text)+1))
		for at < len(doc.Text) && !utf8.RuneStart(doc.Text[at]) {
			at++
		}
		roundTrip := func(edits []spec.Edit, inverse func(*spec.Document) []spec.Edit) {
			changed, err := doc.Apply(edits...)
			if err != nil {
				return // its encoding cannot hold the text
			}
			edited, err := spec.Parse("tasks.md", changed)
			if err != nil {
				return // the text took it over a limit, or into a newer version
			}
			if restored, err := edited.Apply(inverse(edited)...); err != nil || !bytes.Equal(restored, data) {
				t.Fatalf("%q became %q and then %q, %v", data, changed, restored, err)
			}
		}
		roundTrip([]spec.Edit{{Place: doc.All().Slice(at, at), Text: text}}, func(edited *spec.Document) []spec.Edit {
			return []spec.Edit{{Place: edited.All().Slice(at, at+len(text))}}
		})
		for _, edit := range structuralEdits(t, data) {
			if edit.Place.Start < 0 || edit.Place.Start > edit.Place.End || edit.Place.End > len(doc.Text) {
				t.Fatalf("an edit at %d-%d in a text of %d bytes", edit.Place.Start, edit.Place.End, len(doc.Text))
			}
		}
		for i, task := range doc.Tasks {
			if ticks := task.Tick(true); len(ticks) == 1 && ticks[0].Place.Source() == " " && len(task.Tick(false)) == 0 {
				roundTrip(ticks, func(edited *spec.Document) []spec.Edit { return edited.Tasks[i].Tick(false) })
			}
		}
	})
}

// structuralEdits makes one edit of each kind to a text that is read as a spec.
func structuralEdits(t *testing.T, data []byte) []spec.Edit {
	t.Helper()
	doc, err := spec.Parse("spec.md", data)
	if err != nil {
		t.Fatalf("read as tasks, but not as a spec: %v", err)
	}
	edits := []spec.Edit{
		doc.AddIntent("a"), doc.AddToSection("Out of scope", "- a"), doc.AddConstraint("a", nil), doc.Waive(spec.Errors, "a"),
		doc.AddRequirement(spec.Draft{Lens: spec.Rollback, Text: "a"}),
	}
	for _, req := range doc.Requirements {
		edits = append(edits, req.AddCriterion("a", "b"))
	}
	for _, task := range doc.Tasks {
		added, _ := doc.AddTask(task, "a", task.Instructions())
		edits = append(append(edits, added, task.Remove(), task.Retitle("a")), task.SetBullets("Needs")...)
	}
	return edits
}
