// Package lint finds specs, runs the rules on them, and applies the config, suppressions, the
// baseline and fixes. It works offline unless an agent is named, and never runs a command that it finds.
//
// [Run] does what `specvise lint` does. [Feature] is for one feature that is already in memory,
// and [Session] for files that are being edited.
package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"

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
	// ForceExclude treats the files in Paths as a folder walk would.
	ForceExclude bool
	// Staged lints what is staged in git for the next commit, as it is staged.
	Staged bool
	// Content stands in for the one file in Paths, which need not exist.
	Content []byte

	// Baseline is the file of findings to leave out. The default is .specvise-baseline.json at the
	// repository's root, if it is there.
	Baseline string
	// UpdateBaseline records the present findings of the linted files in the baseline.
	UpdateBaseline bool
	// Fix works out the fixes, and leaves out the findings that they repair. Nothing is saved.
	Fix bool

	// Agent and AgentCommand name an agent that reviews each feature as well: one that specvise
	// knows, or a shell command. Without either, no earlier review is looked at.
	Agent, AgentCommand string
	// Progress is told of each call of the agent.
	Progress func(line string)
}

// Report is the result of linting.
type Report struct {
	Findings []Finding
	Features []FeatureScore
	Fixes    []Fix
	Files    []string
	// Known counts the findings that the baseline left out.
	Known int
	// Refused has an error for each file that could not be read, and each review that failed. The
	// others are linted all the same.
	Refused []error
	Reviews []Review

	failOn   rules.Severity
	reviewed []string // the files that the reviews speak for
}

// FeatureScore is the plan quality of one feature.
type FeatureScore struct {
	Path string `json:"path"`
	rules.Score
}

// Fails reports whether a finding has the given severity or a higher one. Without one, the config decides.
func (r *Report) Fails(on rules.Severity) bool {
	on = r.Threshold(on)
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity.AtLeast(on) })
}

// Threshold is the lowest severity that fails: the given one, or else the config's.
func (r *Report) Threshold(on rules.Severity) rules.Severity {
	return cmp.Or(on, r.failOn, rules.Error)
}

// Run lints files and folders, in parallel.
func Run(ctx context.Context, opts Options) (*Report, error) {
	finder := newFinder(opts)
	if err := runJobs(ctx, finder); err != nil {
		return nil, err
	}
	all := &Report{Findings: []Finding{}, Features: []FeatureScore{}, Refused: finder.refused}
	for _, j := range finder.jobs {
		r := &j.report
		all.Findings, all.Features = append(all.Findings, r.Findings...), append(all.Features, r.Features...)
		all.Fixes, all.Files, all.Refused = append(all.Fixes, r.Fixes...), append(all.Files, r.Files...), append(all.Refused, r.Refused...)
	}
	sortFindings(all.Findings) // a review's follow, the gravest first
	if opts.Agent != "" || opts.AgentCommand != "" {
		if err := all.addReviews(ctx, finder); err != nil {
			return nil, err
		}
	}
	all.sayOnce("vague/not-english", "this file and %d more are not in English, so their wording was not checked")
	all.sayOnce("plan/untraced", "this list and %d more cite no requirement, so their coverage was not checked")
	if finder.first == nil {
		return all, nil
	}
	all.failOn = rules.Severity(finder.first.Lint.FailOn)
	err := all.applyBaseline(finder.first.Config, opts)
	all.noteRepeats(finder.jobs)
	return all, err
}

// Feature lints one feature under the config that applies to it, without the baseline.
func Feature(f *spec.Feature) ([]Finding, rules.Score, error) {
	p, err := loadProject(f.Dir())
	if err != nil {
		return nil, rules.Score{}, err
	}
	found, score := p.check(f, always)
	findings := make([]Finding, len(found))
	for i, finding := range found {
		findings[i] = withSource(finding)
	}
	sortFindings(findings)
	return findings, score, nil
}

// sayOnce folds the notes about a check that could not be made into the first.
func (r *Report) sayOnce(rule, several string) {
	isNote := func(f Finding) bool { return f.Rule == rule && f.Severity == rules.Info }
	first := slices.IndexFunc(r.Findings, isNote)
	kept := first + 1 + len(slices.DeleteFunc(r.Findings[first+1:], isNote))
	if kept < len(r.Findings) {
		r.Findings[first].Message = fmt.Sprintf(several, len(r.Findings)-kept)
	}
	r.Findings = r.Findings[:kept]
}
