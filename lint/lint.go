// Package lint finds specs, runs the rules on them and reports what they find.
package lint

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/specvise/internal/config"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// Options say what to lint.
type Options struct {
	// Paths are files and folders; the default is the current folder. A file is always linted,
	// with the rest of its feature as context. A folder gives the features in it that are neither
	// archived nor finished.
	Paths []string
	// All takes every Markdown file in a folder.
	All bool
}

// Report is the result of linting.
type Report struct {
	Findings []rules.Finding
	Files    int
	// Refused has an error for each file that could not be read. The others are linted all the same.
	Refused []error
}

// Run lints files and folders, in parallel.
func Run(ctx context.Context, opts Options) (*Report, error) {
	finder := newFinder(opts)
	if err := finder.find(ctx); err != nil {
		return nil, err
	}
	reports := make([]Report, len(finder.jobs))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, j := range finder.jobs {
		workers.Go(func() error {
			if ctx.Err() == nil {
				reports[i] = j.run(finder.loader)
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	all := &Report{Findings: []rules.Finding{}, Refused: finder.refused}
	for _, r := range reports {
		all.Findings, all.Refused = append(all.Findings, r.Findings...), append(all.Refused, r.Refused...)
		all.Files += r.Files
	}
	sortFindings(all.Findings)
	return all, nil
}

// Feature lints one feature under the config that applies to it.
func Feature(f *spec.Feature) ([]rules.Finding, error) {
	c, err := config.Load(f.Dir())
	if err != nil {
		return nil, err
	}
	findings := check(f, c)
	sortFindings(findings)
	return findings, nil
}

func check(f *spec.Feature, _ *config.Config) []rules.Finding { return rules.Check(f) }

func sortFindings(findings []rules.Finding) {
	slices.SortStableFunc(findings, func(a, b rules.Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
}

// job is one feature and those of its files that were asked for.
type job struct {
	layout spec.Layout
	config *config.Config
	files  map[string]pick
}

func (j *job) run(loader *spec.Loader) Report {
	var report Report
	f, err := loader.Read(j.layout)
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		report.Refused = joined.Unwrap()
	}
	for path, pick := range j.files {
		if !pick.admits(f) || !slices.ContainsFunc(f.Docs, func(d *spec.Document) bool { return d.Path == path }) {
			delete(j.files, path)
		}
	}
	if report.Files = len(j.files); report.Files == 0 {
		return report
	}
	for _, finding := range check(f, j.config) {
		if _, wanted := j.files[finding.Path]; wanted {
			report.Findings = append(report.Findings, finding)
		}
	}
	return report
}
