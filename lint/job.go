package lint

import (
	"context"
	"slices"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// job is one feature and those of its files that were asked for.
type job struct {
	layout  spec.Layout
	project *project
	files   map[string]pick
	wanted  int  // files that are linted whatever they hold
	isHook  bool // the files were just changed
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

func (j *job) run(ctx context.Context, loader *spec.Loader, fix bool) Report {
	f, report := j.read(loader)
	isTicked := j.isHook && len(report.Files) == 0 && len(f.Docs) > 0 && j.surest(f.Files).isFeature(f)
	if len(report.Files) == 0 && !isTicked {
		return report
	}
	found, score, rest := j.check(f, report.Files)
	if j.isHook {
		for _, finding := range j.newlyCaused(ctx, f, rest) {
			report.Findings, report.Files = append(report.Findings, detached(finding)), distinct.Append(report.Files, finding.Path)
		}
	}
	if fix {
		fixed, fixes, err := applyFixes(f, found, len(loader.Overlay) == 0)
		if report.Fixes = fixes; err != nil {
			report.Refused = append(report.Refused, err)
		} else if len(fixes) > 0 {
			found, score, _ = j.check(fixed, report.Files)
		}
	}
	for _, finding := range found {
		report.Findings = append(report.Findings, detached(finding))
	}
	if len(f.Requirements) > 0 && !isTicked && !isGuide(f.Path) {
		report.Features = []FeatureScore{{f.Path, score}}
	}
	return report
}

func (j *job) surest(files []string) (surest pick) {
	for _, file := range files {
		surest = max(surest, j.files[file])
	}
	return surest
}

// check parts the findings in some files from the rest. A walk passes over finished tasks as it does over finished features.
func (j *job) check(f *spec.Feature, files []string) (found []rules.Finding, _ rules.Score, rest []rules.Finding) {
	all, score := j.project.check(f, j.surest(files))
	for _, finding := range all {
		if t := taskAt(finding.Place); slices.Contains(files, finding.Path) && (j.files[finding.Path] == always || t == nil || !t.Done) {
			found = append(found, finding)
		} else {
			rest = append(rest, finding)
		}
	}
	return found, score, rest
}

// newlyCaused picks the faults of structure that the last commit did not have. They lie in a file or a task that the edit
// did not ask about, so they block nothing in another tool's files.
func (j *job) newlyCaused(ctx context.Context, f *spec.Feature, found []rules.Finding) []rules.Finding {
	found = slices.DeleteFunc(found, func(finding rules.Finding) bool {
		return !isAboutStructure(finding) || !finding.Severity.AtLeast(rules.Warning)
	})
	if len(found) == 0 {
		return nil
	}
	for i := range found {
		if f.Dialect != spec.Native {
			atMost(&found[i], rules.Warning)
		}
	}
	repo, err := git.Open(ctx, j.project.Root)
	if err != nil {
		return found
	}
	key, _ := repo.Relative(f.Path) // one outside the repository is in no commit
	if before, err := source.FromCommit(ctx, repo, "HEAD", f.Path, key); err == nil {
		had, _ := j.project.check(before.Feature, always)
		found = slices.DeleteFunc(found, func(finding rules.Finding) bool {
			return slices.ContainsFunc(had, func(old rules.Finding) bool {
				return old.Rule == finding.Rule && old.Place.Visible() == finding.Place.Visible()
			})
		})
	}
	return found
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
