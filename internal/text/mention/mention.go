// Package mention finds the paths and the code that a block names, and what the block does to each.
// It is written by hand because it runs on every task of every plan.
package mention

import (
	"slices"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/text/scan"
)

// Use is what a text does to something that it names.
type Use uint8

// The uses. Those from Writes on alter the thing.
const (
	Names   Use = iota // the text does not tell
	Cites              // as a model or a source of rules: "per contracts/api.md"
	Needs              // it runs, calls, imports or reads it
	Writes             // it creates or changes it, and does not say which
	Creates            // it takes it to be new
	Changes            // it takes it to be there
	Removes
)

// Alters reports whether the thing is different afterwards.
func (u Use) Alters() bool { return u >= Writes }

// Mention is a path, or a code span that is not one.
type Mention struct {
	Text       string
	Start, End int
	IsPath     bool
	Use        Use
}

// All returns the mentions of a block in order. A span that holds paths among other words comes before them.
func All(text string) []Mention { return withUses(text, find(text)) }

// Paths lists the files and folders that a block names, backticked or bare.
func Paths(text string) []string { return pathsOf(find(text)) }

// WorkPaths is Paths without those that the block only consults, as in "per contracts/api.md".
func WorkPaths(text string) []string {
	return pathsOf(slices.DeleteFunc(OfPaths(text), func(m Mention) bool { return m.Use == Cites || m.Use == Needs }))
}

// OfPaths is All without the code. It spares a block that names no path the reading of its words.
func OfPaths(text string) []Mention {
	found := find(text)
	if !slices.ContainsFunc(found, func(m Mention) bool { return m.IsPath }) {
		return nil
	}
	return slices.DeleteFunc(withUses(text, found), func(m Mention) bool { return !m.IsPath })
}

func pathsOf(mentions []Mention) (paths []string) {
	const most = 200 // bounds the search for repeats; no one statement is about more files
	for _, m := range mentions {
		if m.IsPath && len(paths) < most {
			paths = distinct.Append(paths, m.Text)
		}
	}
	return paths
}

func withUses(text string, found []Mention) []Mention {
	c, read := clause{opens: true}, 0
	for i, m := range found {
		// What lies within a span is no part of the sentence.
		if m.Start >= read {
			c.read(text[read:m.Start])
			found[i].Use, read = c.useOf(m, text[m.End:]), m.End
		}
	}
	return found
}

func find(text string) (found []Mention) {
	from := 0
	for span := range scan.CodeSpans(text) {
		found, from = appendBarePaths(found, text, from, span.Start), span.End
		if p, ok := quotedPath(span.Text); ok {
			found = append(found, Mention{Text: p, Start: span.Start, End: span.End, IsPath: true})
		} else {
			found = appendBarePaths(append(found, Mention{Text: span.Text, Start: span.Start, End: span.End}), text, span.Start, span.End)
		}
	}
	return appendBarePaths(found, text, from, len(text))
}
