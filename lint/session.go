package lint

import (
	"maps"
	"path/filepath"
	"slices"

	"example.com/specvise/spec"
)

// Session lints files again and again while they are edited. It reads a repository's config,
// baseline and list of files once, so use a new one when those may have changed. The zero value is
// ready, and it is not safe for concurrent use.
type Session struct {
	projects map[string]*project // by root
}

// Draft is one feature as an editor has it.
type Draft struct {
	// Feature is nil if the file that was asked about is no part of a spec or a plan.
	Feature *spec.Feature
	// Files are those of the feature that are taken for a spec or a plan.
	Files []string
	// Findings have their Place and Fix. A finished feature has none.
	Findings []Finding
	// Refused has an error for each file that could not be read.
	Refused []error

	job    *job
	linted []string
}

// Lint reports what [Run] would say of a file's feature on a walk of its repository. The path is
// absolute, as are those in unsaved, whose contents stand in for the disk's.
func (s *Session) Lint(file string, unsaved map[string][]byte) (*Draft, error) {
	if s.projects == nil {
		s.projects = map[string]*project{}
	}
	finder := newFinder(Options{})
	finder.loader.Overlay, finder.projects = unsaved, s.projects
	p, err := finder.projectFor(file)
	if err != nil {
		return nil, err
	}
	j := finder.featureOf(file, p)
	if j == nil {
		return &Draft{}, nil
	}
	f, report := j.read(finder.loader)
	draft := &Draft{Refused: report.Refused, job: j, linted: report.Files}
	draft.Files = slices.DeleteFunc(slices.Clone(j.layout.Files), func(path string) bool {
		pick, asked := j.files[path]
		return !asked || !pick.isFeature(f)
	})
	if !slices.Contains(draft.Files, file) {
		return &Draft{Refused: draft.Refused}, nil
	}
	draft.Feature = f
	if len(report.Files) == 0 {
		return draft, nil
	}
	found, _, _ := j.check(f, report.Files)
	for _, finding := range found {
		report.Findings = append(report.Findings, withSource(finding))
	}
	report.Findings = append(report.Findings, p.unresolved(f)...)
	sortFindings(report.Findings)
	if path := filepath.Join(p.Root, defaultBaseline); p.known == nil && exists(path) {
		if p.known, err = readBaseline(path); err != nil {
			return nil, err
		}
	}
	report.leaveOut(p.Config, maps.Clone(p.known))
	report.noteRepeats(nil) // all of it is one feature
	draft.Findings = report.Findings
	return draft, nil
}

// featureOf returns the job that a walk would make of a file's feature, or nil if it would pass over the file.
func (f *finder) featureOf(file string, p *project) *job {
	for dir := filepath.Dir(file); len(dir) > len(p.Root); dir = filepath.Dir(dir) {
		if f.skips(dir, p) {
			return nil
		}
	}
	f.consider(file, p)
	if len(f.jobs) == 0 {
		return nil
	}
	j := f.jobs[0]
	for _, other := range j.layout.Files {
		if other != file {
			f.consider(other, p)
		}
	}
	return j
}
