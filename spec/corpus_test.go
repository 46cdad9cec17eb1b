package spec_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"example.com/specvise/internal/testenv/corpus"
	"example.com/specvise/spec"
)

func TestCorpusCounts(t *testing.T) {
	rows := corpus.Table(t, "TRUTH.tsv")
	right := 0
	for _, row := range rows {
		path := filepath.Join(corpus.Dir(t), row[0])
		f, err := spec.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		doc := f.Docs[slices.IndexFunc(f.Docs, func(d *spec.Document) bool { return d.Path == path })]
		got := []int{0, len(doc.Tasks), 0}
		for _, req := range doc.Requirements {
			if req.Kind == spec.Required {
				got[0]++
			}
		}
		for _, task := range doc.Tasks {
			if task.Done {
				got[2]++
			}
		}
		if slices.EqualFunc(row[2:], got, func(want string, got int) bool { return want == "" || want == strconv.Itoa(got) }) {
			right++
		} else {
			t.Errorf("%s: read %v, want %q", row[0], got, row[2:])
		}
	}
	t.Logf("%d of %d rows", right, len(rows))
}
