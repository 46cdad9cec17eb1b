package scan

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
)

// Paths finds the files and folders that prose names, backticked or bare.
func Paths(s string) []string { return paths(s, func(mention.Use) bool { return true }) }

// WorkPaths is Paths without those that the text only consults, as in "per contracts/api.md".
func WorkPaths(s string) []string {
	return paths(s, func(use mention.Use) bool { return use != mention.Cites && use != mention.Needs })
}

func paths(s string, wanted func(mention.Use) bool) []string {
	var paths []string
	for m := range mention.Paths(s) {
		if wanted(m.Use) && !slices.Contains(paths, m.Text) {
			paths = append(paths, m.Text)
			if len(paths) == mostPaths {
				break
			}
		}
	}
	return paths
}

// mostPaths bounds the search for repeats; no one statement is about more files.
const mostPaths = 200

// TrimLines drops the ":10-20" that follows a path.
func TrimLines(p string) string {
	if i := strings.IndexByte(p, ':'); i > 0 && isDigit(at(p, i+1)) {
		return p[:i]
	}
	return p
}
