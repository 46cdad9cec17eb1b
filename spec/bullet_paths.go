package spec

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// readProsePaths takes the files named in prose, where no Files: bullet lists them.
func (r *reader) readProsePaths() {
	listed := map[*Bullets]bool{}
	for i, n := range r.notes {
		if n.owner == nil || n.role == BulletRole || r.blocks[i].Kind == markdown.Code || r.doc.Dialect == Native && n.task != nil {
			continue
		}
		if n.defines {
			listed[n.owner] = len(n.owner.Files) > 0
		}
		if !listed[n.owner] {
			addPaths(&n.owner.Files, mention.WorkPaths(r.text(i)))
		}
	}
}

func (r *reader) addFiles(i int, value Place) {
	files := &r.notes[i].owner.Files
	addPaths(files, listedPaths(value.Visible()))
	if !r.opensList(i, value) {
		return
	}
	for _, item := range r.listUnder(i) {
		if r.isBullet(item) {
			break
		}
		r.notes[item].role = BulletRole
		// After the first, a word in backticks is part of a remark, unless it is a path that the work changes.
		paths, worked := listedPaths(r.text(item)), mention.WorkPaths(r.text(item))
		for n, path := range paths {
			if n == 0 || slices.Contains(worked, path) {
				addPaths(files, []string{path})
			}
		}
	}
}

// listedPaths trusts backticks, since a Files: bullet may name a Makefile, a glob or a path with spaces.
func listedPaths(text string) []string {
	var paths []string
	end := 0
	for span := range scan.CodeSpans(text) {
		if len(paths) > 0 && strings.ContainsAny(text[end:span.Start], "(—") && !strings.Contains(text[end:span.Start], ")") {
			break
		}
		if file, lines, _ := strings.Cut(span.Text, ":"); file != "" && scan.IsDigit(scan.At(lines, 0)) { // "main.go:10-20"
			span.Text = file
		}
		paths, end = append(paths, strings.TrimPrefix(span.Text, "./")), span.End
	}
	if len(paths) == 0 {
		return mention.Paths(text)
	}
	return paths
}

func addPaths(to *[]string, paths []string) {
	const most = 500 // keeps the search for repeats short
	for _, p := range paths {
		if len(*to) < most && !slices.Contains(*to, p) {
			*to = append(*to, p)
		}
	}
}

func addGlobs(to *[]string, value Place) (problem string) {
	before := len(*to)
	for span := range scan.CodeSpans(value.Visible()) {
		*to = append(*to, span.Text)
	}
	if len(*to) == before {
		return "has no path in backticks"
	}
	return ""
}
