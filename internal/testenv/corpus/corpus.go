// Package corpus gives tests the collection of real specs that SPECVISE_CORPUS names.
package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

// Dir returns the corpus folder, or skips the test.
func Dir(tb testing.TB) string {
	tb.Helper()
	dir := os.Getenv("SPECVISE_CORPUS")
	if dir == "" {
		tb.Skip("SPECVISE_CORPUS is not set, so there are no real specs to read")
	}
	return dir
}

// Markdown lists every Markdown file in the corpus.
func Markdown(tb testing.TB) []string {
	tb.Helper()
	files, err := doublestar.FilepathGlob(filepath.Join(Dir(tb), "**", "*.md"), doublestar.WithNoFollow(), doublestar.WithFailOnIOErrors())
	if err != nil || len(files) == 0 {
		tb.Fatalf("listing the corpus: %d files, error %v", len(files), err)
	}
	return files
}

// Table returns the rows of a tab-separated file of the corpus, without its header.
func Table(tb testing.TB, name string) [][]string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(Dir(tb), name))
	if err != nil {
		tb.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}
