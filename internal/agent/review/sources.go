package review

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/spec"
)

// shortestQuote is in characters other than white space. Less than this is found in almost any file.
const shortestQuote = 8

// sources are the files that can be quoted: the feature's as they were read, and the repository's as they are on disk.
type sources struct {
	root   string
	byPath map[string]*source // from the root, as named and with symlinks followed
}

type source struct {
	path       string // from the root
	shownAs    string // from the current folder
	text       string
	dense      string // the text without its white space
	doc        *spec.Document
	isFeatures bool
}

func newSources(c *config.Config, f *spec.Feature) *sources {
	s := &sources{root: c.Root, byPath: map[string]*source{}}
	for _, doc := range f.Docs {
		file := &source{path: c.Relative(doc.Path), text: doc.Text, dense: dense(doc.Text), doc: doc, isFeatures: true}
		s.byPath[file.path] = file
		if target, ok := s.follow(file.path); ok {
			s.byPath[target] = file
		}
	}
	return s
}

// follow returns the path that a path leads to, if that exists, in the repository and outside git's own folder.
func (s *sources) follow(path string) (string, bool) {
	root, err := filepath.EvalSymlinks(s.root)
	if err != nil || !filepath.IsLocal(path) {
		return "", false
	}
	target, err := filepath.EvalSymlinks(filepath.Join(root, path))
	if err != nil {
		return "", false
	}
	target, err = filepath.Rel(root, target)
	target = filepath.ToSlash(target)
	return target, err == nil && filepath.IsLocal(target) && !slices.Contains(strings.Split(strings.ToLower(target), "/"), ".git")
}

func (s *sources) open(named string) (*source, error) {
	path := filepath.ToSlash(filepath.Clean(named))
	if file := s.byPath[path]; file != nil {
		return file, nil
	}
	path, ok := s.follow(path)
	if !ok {
		return nil, fmt.Errorf("%q is not a path in the repository, from its root", named)
	}
	if file := s.byPath[path]; file != nil {
		return file, nil
	}
	abs := filepath.Join(s.root, path)
	read, err := textfile.Read(abs)
	if err != nil {
		return nil, fmt.Errorf("%s is not a text file of at most %d MiB", path, textfile.MaxSize>>20)
	}
	here, _ := os.Getwd()
	fromHere, _ := filepath.Rel(here, abs)
	s.byPath[path] = &source{path: path, shownAs: cmp.Or(fromHere, abs), text: read.Text, dense: dense(read.Text)}
	return s.byPath[path], nil
}

func dense(text string) string { return strings.Join(strings.Fields(text), "") }

// find returns the first place that has a quotation, white space aside.
func (s *source) find(quotation string) (span, error) {
	wanted := dense(quotation)
	if utf8.RuneCountInString(wanted) < shortestQuote {
		return span{}, fmt.Errorf("the quotation %q is too short to prove anything", brevity(quotation))
	}
	at := strings.Index(s.dense, wanted)
	if at < 0 {
		return span{}, fmt.Errorf("%s does not say %q", s.path, brevity(quotation))
	}
	found, passed := span{file: s}, 0
	for i, r := range s.text {
		if unicode.IsSpace(r) {
			continue
		}
		if passed == at {
			found.start = i
		}
		passed += utf8.RuneLen(r)
		if passed == at+len(wanted) {
			found.end = i + utf8.RuneLen(r)
			break
		}
	}
	return found, nil
}
