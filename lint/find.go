package lint

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/spec"
)

// pick is how sure the finder is that a file should be linted. Some of it is known only once the feature is read.
type pick int

const (
	ifKnownDialect pick = iota // and unfinished
	ifPlan                     // of a known dialect, or with open tasks of its own
	ifUnfinished
	always
)

func (p pick) admits(f *spec.Feature) bool {
	open := slices.ContainsFunc(f.Tasks, func(t *spec.Task) bool { return !t.Done && !t.Dropped && !t.Optional && !t.IsGroup() })
	return p == always || (open || len(f.Tasks) == 0) && p.isFeature(f)
}

func (p pick) isFeature(f *spec.Feature) bool {
	return p >= ifUnfinished || f.Dialect != spec.FreeForm || p == ifPlan && len(f.Tasks) > 0
}

// finder turns paths into jobs.
type finder struct {
	opts     Options
	loader   *spec.Loader
	projects map[string]*project // by root
	first    *project            // whose baseline and fail_on apply
	byPath   map[string]*job
	jobs     []*job
	refused  []error

	onSettled func(*job)
}

func newFinder(opts Options) *finder {
	if len(opts.Paths) == 0 {
		opts.Paths = []string{"."}
	}
	return &finder{opts: opts, loader: &spec.Loader{}, projects: map[string]*project{}, byPath: map[string]*job{}}
}

func (f *finder) find(ctx context.Context) error {
	if f.opts.Staged {
		return f.findStaged(ctx)
	}
	if f.opts.Content != nil {
		f.loader.Overlay = source.Unsaved(f.opts.Paths[0], f.opts.Content)
	}
	for _, path := range f.opts.Paths {
		path = filepath.Clean(path)
		info, err := os.Stat(path)
		if err != nil && f.opts.Content == nil {
			f.refused = append(f.refused, fault.File(path, err))
			continue
		}
		p, projectErr := f.projectFor(path)
		switch {
		case projectErr != nil:
			return projectErr
		case err == nil && info.IsDir():
			if err := f.walk(ctx, path, p); err != nil {
				return err
			}
		case f.opts.ForceExclude:
			f.consider(path, p)
		default:
			f.add(path, p, always)
		}
	}
	return nil
}

func (f *finder) projectFor(path string) (*project, error) {
	root := config.FindRoot(path)
	if p := f.projects[root]; p != nil {
		return p, nil
	}
	p, err := loadProject(root)
	f.projects[root] = p
	if f.first == nil {
		f.first = p
	}
	return p, err
}

func (f *finder) add(file string, c *project, p pick) {
	// The files of a feature come one after another, and finding it once is enough.
	if n := len(f.jobs); n > 0 && slices.Contains(f.jobs[n-1].layout.Files, file) {
		f.ask(f.jobs[n-1], file, p)
		return
	}
	layout, err := f.loader.Locate(file)
	if isGuide(file) {
		layout = spec.Layout{Path: file, OneFile: true, Files: []string{file}}
	}
	if err != nil {
		f.refused = append(f.refused, err)
		return
	}
	key, _ := filepath.Abs(layout.Path)
	j := f.byPath[key]
	if j == nil {
		j = &job{layout: layout, project: c, files: map[string]pick{}, isHook: f.opts.Staged || f.opts.ForceExclude}
		f.byPath[key], f.jobs = j, append(f.jobs, j)
	}
	// The same feature may have been reached before by another spelling of its path.
	i := slices.Index(layout.Files, file)
	if i < 0 || len(layout.Files) != len(j.layout.Files) {
		return
	}
	f.ask(j, j.layout.Files[i], p)
}

// ask adds a file to a job. It does not write to one that is settled, which may be running.
func (f *finder) ask(j *job, file string, p pick) {
	if before, asked := j.files[file]; asked && before >= p {
		return
	}
	j.files[file] = p
	if p == always {
		j.wanted++
	}
	if j.isSettled() && f.onSettled != nil {
		f.onSettled(j)
	}
}

func (f *finder) walk(ctx context.Context, root string, c *project) error {
	// A feature that is named by its folder is wanted, finished or not.
	if layout, err := f.loader.Locate(root); err == nil && (len(layout.Files) > 1 || root != "." || !strings.EqualFold(filepath.Base(layout.Files[0]), "README.md")) {
		for _, file := range layout.Files {
			f.add(file, c, always)
		}
	}
	// The separator makes the walk follow a root that is a symlink.
	return filepath.WalkDir(root+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
		path = filepath.Clean(path)
		switch {
		case err != nil:
			f.refused = append(f.refused, fault.File(path, err))
		case d.IsDir() && path != root && f.skips(path, c):
			return filepath.SkipDir
		case !d.IsDir():
			f.consider(path, c)
		}
		return ctx.Err()
	})
}

func (f *finder) skips(dir string, c *project) bool {
	name := filepath.Base(dir)
	if name == ".git" || name == "node_modules" || len(c.Exclude) > 0 && glob.Any(c.Exclude, c.Relative(dir)) {
		return true
	}
	if f.opts.All {
		return false
	}
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil || name == "vendor" || name == ".venv"
}

// consider adds a file that was not asked for by name, if it is part of a feature or included by the config.
func (f *finder) consider(file string, c *project) {
	if !source.IsMarkdown(file) {
		return
	}
	if f.opts.All && len(c.Exclude) == 0 {
		f.add(file, c, always)
		return
	}
	rel := c.Relative(file)
	folders := strings.Split(strings.ToLower(rel), "/")
	name, folders := folders[len(folders)-1], folders[:len(folders)-1]
	under := func(names ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(names, folder) })
	}
	switch layout, err := f.loader.Locate(file); {
	case glob.Any(c.Exclude, rel), isGuide(rel) && under("openspec") && !f.opts.All: // OpenSpec writes that guide, and writes it anew
	case f.opts.All, glob.Any(c.Include, rel), isGuide(rel):
		f.add(file, c, always)
	case err != nil, isPutAway(folders), hasSummary(file):
	case name == "spec.md", exists(approval.Path(layout)):
		f.add(file, c, ifUnfinished)
	case under("specs") && isBackground(layout):
		f.add(file, c, ifPlan)
	case under("specs") && !under(".kiro") && (name != "readme.md" || len(layout.Files) > 1):
		f.add(file, c, ifUnfinished)
	case under("plans", "plan", "execplans", "exec-plans", "stories", "implementation-artifacts") && !under("done"),
		under(".planning") && strings.HasSuffix(name, "-plan.md"), strings.HasPrefix(filepath.Base(layout.Path), "tasks-"):
		f.add(file, c, ifPlan)
	case len(layout.Files) > 1, under("plans"), slices.Contains([]string{"requirements.md", "tasks.md", "proposal.md"}, name), f.declaresDialect(file):
		f.add(file, c, ifKnownDialect)
	}
}

// declaresDialect looks for our front matter without reading the whole of every Markdown file.
func (f *finder) declaresDialect(path string) bool {
	abs, _ := filepath.Abs(path)
	head := f.loader.Overlay[abs]
	if info, err := os.Stat(path); head == nil && err == nil && info.Mode().IsRegular() {
		if file, err := os.Open(path); err == nil {
			head, _ = io.ReadAll(io.LimitReader(file, 1024))
			_ = file.Close()
		}
	}
	return bytes.Contains(bytes.ReplaceAll(head, []byte{0}, nil), []byte("specvise:"))
}
