package planner

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/glob"
	"example.com/specvise/internal/mention"
	"example.com/specvise/spec"
)

// fileFinder knows where a feature's texts expect a requirement's work. An agent is sent to a task's
// files, and the gate takes them for its code, so a file is given only if a text names it.
type fileFinder struct {
	config     *config.Config
	resolver   *resolver
	protected  []string
	tied       map[*spec.Requirement][]string
	everywhere []string            // where the notes put the code of a small feature
	byWord     map[string][]string // files that the design or the notes name, by the first word of their name
	sizes      map[string]int
}

// mostInSection is how many files a section of a design may name and still be about each of them.
const mostInSection = 3

func newFileFinder(f *spec.Feature, c *config.Config) *fileFinder {
	ff := &fileFinder{
		config: c, resolver: newResolver(c), protected: f.Protected(),
		tied: map[*spec.Requirement][]string{}, byWord: map[string][]string{}, sizes: map[string]int{},
	}
	for _, doc := range f.Docs {
		ff.protected = append(ff.protected, c.Relative(doc.Path))
	}
	for _, doc := range f.Docs {
		if doc.Part == spec.CompanionPart {
			ff.readDesign(f, doc)
		}
	}
	ff.readNotes(f)
	return ff
}

// readDesign ties files to the requirements that are cited in the same passage, or in the same small section.
func (ff *fileFinder) readDesign(f *spec.Feature, doc *spec.Document) {
	var files []string
	var reqs []*spec.Requirement
	for _, p := range doc.Passages {
		if p.Form == spec.HeadingForm {
			ff.tie(reqs, files)
			files, reqs = nil, nil
		}
		if p.Form == spec.CodeForm || p.Role == spec.Background {
			continue
		}
		here := ff.workedOn(p.Place.Visible(), func(m mention.Mention) bool { return path.Ext(m.Text) != ".md" })
		cited := f.Cited(p.Place)
		ff.tie(cited, here)
		ff.index(here)
		files, reqs = distinct.Append(files, here...), append(reqs, cited...)
	}
	ff.tie(reqs, files)
}

func (ff *fileFinder) tie(reqs []*spec.Requirement, files []string) {
	if len(files) > mostInSection {
		return
	}
	for _, req := range reqs {
		ff.tied[req] = distinct.Append(ff.tied[req], files...)
	}
}

// index lets a requirement find a file whose name it spells out, as "cost estimator" does costEstimator.go.
func (ff *fileFinder) index(files []string) {
	for _, file := range files {
		words := nameStems(file)
		hasEveryWord := len(words) == len(mention.Words(strings.ReplaceAll(mention.Stem(file), "-", "_")))
		if len(words) > 1 && hasEveryWord {
			ff.byWord[words[0]] = distinct.Append(ff.byWord[words[0]], file)
		}
	}
}

func nameStems(file string) []string {
	return stems(strings.Join(mention.Words(mention.Stem(file)), " "))
}

var locates = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b((is|are|lives?|go|goes|belongs?|sits?|all|code) (in|into|under|at)|(code|files?|where):)\s+(\S+(,|,? and)\s+)*$`)
})

// readNotes takes the files in which the notes, the intent or a constraint say that the work is.
// In a feature of many requirements, they go to the one that their line is about.
func (ff *fileFinder) readNotes(f *spec.Feature) {
	places := append(brief.AuthorNotes(f), f.Intent)
	for _, c := range f.Constraints {
		places = append(places, c.Place)
	}
	var index *wordIndex
	for _, place := range places {
		for line := range strings.Lines(place.Visible()) {
			files := ff.workedOn(line, func(m mention.Mention) bool {
				return m.Use == mention.Changes || m.Use == mention.Creates || locates().MatchString(line[:m.Start])
			})
			switch {
			case len(files) == 0:
			case isSmall(f):
				ff.everywhere = distinct.Append(ff.everywhere, files...)
			default:
				if index == nil {
					index = indexOf(f.Requirements)
				}
				if about := index.mostAlike(wordsBeside(line, files)); len(about) == 1 {
					ff.tie(about, files)
				}
				ff.index(files)
			}
		}
	}
}

// wordsBeside are the words of a line and of its files' names. Folders say too little.
func wordsBeside(line string, files []string) []string {
	for _, file := range files {
		line = strings.ReplaceAll(line, file, mention.Stem(file))
	}
	return stems(line)
}

var forbids = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(unchanged|untouched|alone|as (it )?is|(not|never|n't) (be )?(touch|chang|edit|modif))|n['’]t (touch|change|edit|modify)`)
})

// workedOn resolves the paths of a text, less those that it only consults or wants left as they are.
func (ff *fileFinder) workedOn(text string, wanted func(mention.Mention) bool) []string {
	var files []string
	for m := range mention.Paths(text) {
		if m.Use == mention.Cites || m.Use == mention.Needs || !wanted(m) || forbids().MatchString(clauseAround(text, m)) {
			continue
		}
		if file := ff.resolver.path(m.Text); file != "" {
			files = distinct.Append(files, file)
		}
	}
	return files
}

func clauseAround(text string, m mention.Mention) string {
	before, after := text[:m.Start], text[m.End:]
	for _, stop := range []string{". ", "; "} {
		before = before[strings.LastIndex(before, stop)+1:]
		after, _, _ = strings.Cut(after, stop)
	}
	return before + " " + after
}

// filesFor gives the files of a criterion: those of a Files: bullet, or else those that the texts name.
func (ff *fileFinder) filesFor(req *spec.Requirement, c *spec.Statement) []string {
	files := distinct.Append(slices.Clone(c.Files), req.Files...)
	if len(files) == 0 || !strings.Contains(req.Whole.Source(), "Files:") {
		files = ff.inferred(req, c)
	}
	return slices.DeleteFunc(files, func(file string) bool { return glob.Any(ff.protected, strings.TrimSuffix(file, "/")) })
}

func (ff *fileFinder) inferred(req *spec.Requirement, c *spec.Statement) []string {
	if req.Kind == spec.Outcome && len(c.Files) == 0 {
		return slices.Clone(ff.everywhere)
	}
	text := req.Title + ". " + req.Text
	if c != &req.Statement {
		text += " " + c.Text
	}
	// A data file that a requirement merely names is one that the product reads or writes.
	files := ff.workedOn(text, func(m mention.Mention) bool {
		return isCode(m.Text) || m.Use == mention.Changes || m.Use == mention.Writes && strings.HasPrefix(strings.ToLower(req.Text), "add ")
	})
	for _, name := range slices.Concat(c.Files, req.Files) { // the reader's, from the lines under it
		if file := ff.resolver.path(name); isCode(file) && !strings.Contains(text, name) {
			files = distinct.Append(files, file)
		}
	}
	files = distinct.Append(files, ff.tied[req]...)
	if len(files) == 0 {
		files = distinct.Append(ff.namedAfter(text), ff.spelledOut(cmp.Or(req.Title, req.Text))...)
	}
	return distinct.Append(files, ff.everywhere...)
}

// namedAfter finds the files that are named after the identifiers that a text changes.
func (ff *fileFinder) namedAfter(text string) []string {
	var files []string
	for _, name := range namesIn(text) {
		before, _, _ := strings.Cut(text, name)
		if file := ff.resolver.identifier(name); file != "" && changes().MatchString(before) && !forbids().MatchString(text) {
			files = distinct.Append(files, file)
		}
	}
	return files
}

// spelledOut finds the files of the design or the notes whose whole name a text says, word after word.
func (ff *fileFinder) spelledOut(text string) []string {
	var files []string
	words := stems(text)
	for i, word := range words {
		for _, file := range ff.byWord[word] {
			name := nameStems(file)
			if slices.Equal(name, words[i:min(i+len(name), len(words))]) {
				files = distinct.Append(files, file)
			}
		}
	}
	return files
}

// changes matches what precedes an identifier that is the subject of its sentence, or what it changes.
var changes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?i)(^|[.,] |\\bthen |\\b(change|update|extend|fix|refactor|rewrite|make|in) |^\\W*add .* to )(the )?`?$")
})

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
