package planner

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/glob"
	"example.com/specvise/spec"
)

// fileFinder knows where the spec and its design expect a requirement's work.
type fileFinder struct {
	config    *config.Config
	protected []string
	own       []string // the feature's files, which are referred to but never worked on
	cited     map[*spec.Requirement][]string
	byWord    map[string][]string // the design's files, by the first word of their name
	sizes     map[string]int
}

// mostInSection is how many files a section of a design may name and still be about each of them.
const mostInSection = 3

func newFileFinder(f *spec.Feature, c *config.Config) *fileFinder {
	ff := &fileFinder{
		config: c, protected: f.Protected(),
		cited: map[*spec.Requirement][]string{}, byWord: map[string][]string{}, sizes: map[string]int{},
	}
	for _, doc := range f.Docs {
		if ff.own = append(ff.own, filepath.Base(doc.Path)); doc.Part == spec.CompanionPart {
			ff.readDesign(f, doc)
		}
	}
	return ff
}

// readDesign ties files to the requirements that are cited in the same passage, or in the same small section.
func (ff *fileFinder) readDesign(f *spec.Feature, doc *spec.Document) {
	var files []string
	var reqs []*spec.Requirement
	tie := func(reqs []*spec.Requirement, files []string) {
		for _, req := range reqs {
			if len(files) <= mostInSection {
				ff.cited[req] = distinct.Append(ff.cited[req], files...)
			}
		}
	}
	for _, p := range doc.Passages {
		if p.Form == spec.HeadingForm {
			tie(reqs, files)
			files, reqs = nil, nil
		}
		if p.Form == spec.CodeForm || p.Role == spec.Background {
			continue
		}
		here, cited := slices.DeleteFunc(p.Place.Paths(), func(file string) bool { return path.Ext(file) == ".md" || !ff.isPlausible(file) }), f.Cited(p.Place)
		tie(cited, here)
		files, reqs = distinct.Append(files, here...), append(reqs, cited...)
		for _, file := range here {
			if words := nameStems(file); len(words) > 1 {
				ff.byWord[words[0]] = distinct.Append(ff.byWord[words[0]], file)
			}
		}
	}
	tie(reqs, files)
}

// nameStems splits "costEstimator_test.go" into the stems of its words.
func nameStems(file string) []string {
	var spaced strings.Builder
	for _, r := range strings.TrimSuffix(path.Base(file), path.Ext(file)) {
		if unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return stems(spaced.String())
}

// isPlausible tells a file of the repository from one that the product reads, such as "settings.json".
func (ff *fileFinder) isPlausible(file string) bool {
	_, err := os.Stat(ff.config.Resolve(file))
	return err == nil || strings.Contains(strings.TrimSuffix(file, "/"), "/") && !strings.HasPrefix(file, ".")
}

func (ff *fileFinder) filesFor(req *spec.Requirement, c *spec.Statement) []string {
	files := distinct.Append(slices.Clone(c.Files), req.Files...)
	if !strings.Contains(req.Whole.Source(), "Files:") {
		files = distinct.Append(slices.DeleteFunc(files, func(file string) bool { return !ff.isPlausible(file) }), ff.cited[req]...)
	}
	if len(files) == 0 && len(ff.byWord) > 0 {
		words := stems(req.Title + " " + c.Text)
		for _, word := range words {
			for _, file := range ff.byWord[word] {
				if !slices.ContainsFunc(nameStems(file), func(w string) bool { return !slices.Contains(words, w) }) {
					files = distinct.Append(files, file)
				}
			}
		}
	}
	return slices.DeleteFunc(files, func(file string) bool {
		return glob.Any(ff.protected, strings.TrimSuffix(file, "/")) || slices.Contains(ff.own, file)
	})
}

func (ff *fileFinder) tokensOf(files []string) int {
	total := 0
	for _, file := range files {
		if _, known := ff.sizes[file]; !known {
			ff.sizes[file] = budget.FileTokens(ff.config.Resolve(file))
		}
		total += ff.sizes[file]
	}
	return total
}
