package lint

import (
	"slices"

	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// job is one feature and those of its files that were asked for.
type job struct {
	layout  spec.Layout
	project *project
	files   map[string]pick
	wanted  int // files that are linted whatever they hold
	report  Report
}

// isSettled reports whether no more can be asked of the job.
func (j *job) isSettled() bool { return j.wanted == len(j.layout.Files) }

// read starts a report with the files to lint and those that cannot be read.
func (j *job) read(loader *spec.Loader) (*spec.Feature, Report) {
	var report Report
	f, err := loader.Read(j.layout)
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		report.Refused = joined.Unwrap()
	}
	for _, doc := range f.Docs {
		if pick, asked := j.files[doc.Path]; asked && pick.admits(f) {
			report.Files = append(report.Files, doc.Path)
		}
	}
	return f, report
}

func (j *job) run(loader *spec.Loader, fix bool) Report {
	f, report := j.read(loader)
	if len(report.Files) == 0 {
		return report
	}
	found, score := j.findings(f, report.Files)
	if fix {
		if fixed, fixes, err := applyFixes(f, found, len(loader.Overlay) == 0); err != nil {
			report.Refused = append(report.Refused, err)
		} else {
			report.Fixes = fixes
			if len(fixes) > 0 {
				found, score = j.findings(fixed, report.Files)
			}
		}
	}
	for _, finding := range found {
		report.Findings = append(report.Findings, detached(finding))
	}
	if len(f.Requirements) > 0 {
		report.Features = []FeatureScore{{f.Path, score}}
	}
	return report
}

func (j *job) findings(f *spec.Feature, files []string) ([]rules.Finding, rules.Score) {
	surest := ifKnownDialect
	for _, file := range files {
		surest = max(surest, j.files[file])
	}
	found, score := j.project.check(f, surest)
	return slices.DeleteFunc(found, func(finding rules.Finding) bool {
		// A walk passes over finished tasks as it does over finished features.
		return !slices.Contains(files, finding.Path) || j.files[finding.Path] != always && isInDoneTask(finding.Place)
	}), score
}

func isInDoneTask(at spec.Place) bool {
	t := taskAt(at)
	return t != nil && t.Done
}

// taskAt returns the task whose own text holds a place, or nil.
func taskAt(at spec.Place) *spec.Task {
	tasks := at.Doc.Tasks
	after, _ := slices.BinarySearchFunc(tasks, at.Start+1, func(t *spec.Task, start int) int { return t.Body.Start - start })
	if after == 0 || !tasks[after-1].Body.Contains(at) {
		return nil
	}
	return tasks[after-1]
}
