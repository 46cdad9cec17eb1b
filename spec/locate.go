package spec

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
)

// Locate finds the feature that a folder or any of its files belongs to.
func (l *Loader) Locate(path string) (Layout, error) {
	path = filepath.Clean(path)
	if len(l.Overlay) == 0 || l.Overlay[l.absolute(path)] == nil {
		if len(l.Overlay) > 0 && len(l.list(path).files) > 0 {
			return l.locateFolder(path)
		}
		info, err := os.Stat(path)
		if err != nil {
			return Layout{}, fault.File(path, err)
		}
		if info.IsDir() {
			return l.locateFolder(path)
		}
	}
	if layout, ok := l.folderFeature(l.featureFolder(filepath.Dir(path))); ok && slices.Contains(layout.Files, path) {
		return layout, nil
	}
	if strings.HasSuffix(path, lockName) {
		if name := strings.TrimSuffix(filepath.Base(path), "."+lockName); name != lockName {
			return l.Locate(filepath.Join(filepath.Dir(path), name+".md"))
		}
		return l.locateFolder(filepath.Dir(path))
	}
	return l.oneFileFeature(path), nil
}

const lockName = "specvise.lock"

func (l *Loader) locateFolder(dir string) (Layout, error) {
	if layout, ok := l.folderFeature(l.featureFolder(dir)); ok {
		return layout, nil
	}
	if files := l.list(dir).files; len(files) > 0 {
		if layout := l.oneFileFeature(filepath.Join(dir, files[0])); isOneOfSeries(layout.Path) && len(layout.Files) == len(files) {
			return layout, nil
		}
		return Layout{}, fault.At(dir, 0, "this folder has no spec.md, requirements.md, proposal.md or tasks.md",
			"name one feature, such as "+filepath.Join(dir, files[0]))
	}
	return Layout{}, fault.At(dir, 0, "this folder holds no Markdown file", "name the folder of one feature, or its spec")
}

// featureFolder climbs from a folder such as contracts/, or an OpenSpec change's specs/ to the feature.
func (l *Loader) featureFolder(dir string) string {
	const deepest = 4
	up := dir
	for range deepest {
		name, parent := filepath.Base(l.absolute(up)), filepath.Join(up, "..")
		switch {
		case name == "specs" && l.isChange(parent), isCompanionFolder(name) && l.hasMainFile(parent) && (name != "planning" || l.isDedicated(parent)):
			return parent
		case name == "specs":
			return dir
		}
		up = parent
	}
	return dir
}

func (l *Loader) isChange(dir string) bool {
	return slices.Contains(l.list(dir).files, "proposal.md") || filepath.Base(filepath.Dir(l.absolute(dir))) == "changes"
}

func (l *Loader) hasMainFile(dir string) bool {
	return slices.ContainsFunc(l.list(dir).files, isMainFile)
}

func (l *Loader) folderFeature(dir string) (Layout, bool) {
	listed := l.list(dir)
	others := slices.DeleteFunc(slices.Clone(listed.files), func(name string) bool { return partByName(name) == TasksPart })
	alone := len(others) == 1 && !l.isShared(dir) && !slices.Contains(listed.files, stem(others[0])+".tasks.md")
	if alone && isOneOfSeries(filepath.Join(dir, others[0])) && !l.hasMainFile(dir) {
		_, err := os.Stat(filepath.Join(dir, lockName))
		alone = err == nil
	}
	change := slices.Contains(listed.folders, "specs") && l.isChange(dir)
	if !l.hasMainFile(dir) && !alone && !change {
		return Layout{}, false
	}
	layout := Layout{Path: dir}
	dedicated := alone || l.isDedicated(dir)
	for _, name := range listed.files {
		if dedicated || isMainFile(name) || companionNames[strings.ToLower(name)] {
			layout.Files = append(layout.Files, filepath.Join(dir, name))
		}
	}
	for _, folder := range listed.folders {
		if folder == "specs" && change || dedicated && isCompanionFolder(folder) {
			layout.Files = l.appendTree(layout.Files, filepath.Join(dir, folder))
		}
	}
	return layout, true
}

// isShared reports whether a folder is one in which unrelated documents gather.
func (l *Loader) isShared(dir string) bool {
	switch strings.ToLower(filepath.Base(l.absolute(dir))) {
	case "docs", "doc", "specs", "plans", "completed", "archive", "design", "proposals", "rfcs", "features":
		return true
	}
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// isDedicated reports whether every Markdown file in a folder belongs to its feature.
func (l *Loader) isDedicated(dir string) bool {
	if l.isShared(dir) {
		return false
	}
	folders := strings.Split(filepath.ToSlash(l.absolute(dir)), "/")
	return slices.ContainsFunc(folders[max(len(folders)-3, 0):], func(name string) bool {
		return name == "specs" || name == "changes" || name == "plans" || name == "features"
	})
}

func (l *Loader) appendTree(files []string, dir string) []string {
	listed := l.list(dir)
	for _, name := range listed.files {
		files = append(files, filepath.Join(dir, name))
	}
	for _, name := range listed.folders {
		files = l.appendTree(files, filepath.Join(dir, name))
	}
	return files
}

// oneFileFeature gathers a file's own task list, and pairs a superpowers plan with its design.
func (l *Loader) oneFileFeature(path string) Layout {
	if prd, list := l.pairedPRD(path); list != "" {
		return Layout{Path: list, OneFile: true, Files: []string{prd, list}}
	}
	dir, name := filepath.Dir(path), stem(path)
	if base, ok := strings.CutSuffix(name, ".tasks"); ok {
		path = l.firstExisting(filepath.Join(dir, base+".md"), path)
	} else if base, ok := strings.CutSuffix(name, "-design"); ok {
		path = l.firstExisting(filepath.Join(dir, base+"-implementation.md"), filepath.Join(dir, base+"-plan.md"),
			filepath.Join(dir, base+".md"), filepath.Join(dir, "..", "plans", base+".md"), path)
	}
	layout := Layout{Path: path, OneFile: true}
	base := strings.TrimSuffix(strings.TrimSuffix(stem(path), "-implementation"), "-plan") + "-design.md"
	design := l.firstExisting(filepath.Join(layout.Dir(), base), filepath.Join(layout.Dir(), "..", "specs", base), "")
	for _, file := range []string{design, path, l.firstExisting(layout.Beside("tasks.md"), "")} {
		if file != "" {
			layout.Files = append(layout.Files, file)
		}
	}
	return layout
}

// pairedPRD finds ai-dev-tasks' prd-NAME.md and tasks-prd-NAME.md, or tasks-NAME.md, from either.
// Files for which specvise has written a task list stay apart.
func (l *Loader) pairedPRD(path string) (prd, list string) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	in := func(name string) string { return filepath.Join(dir, name) }
	if rest, ok := strings.CutPrefix(name, "tasks-"); ok {
		spaced := strings.ReplaceAll(rest, "-", " ")
		prd, list = l.firstExisting(in(rest), in("prd-"+rest), in(spaced), ""), path
	} else if strings.Contains(name, "prd") {
		hyphened := strings.ReplaceAll(name, " ", "-")
		prd, list = path, l.firstExisting(in("tasks-"+hyphened), in("tasks-"+strings.TrimPrefix(name, "prd-")), "")
	}
	if prd == "" || list == "" || l.firstExisting(in(stem(prd)+".tasks.md"), in(stem(list)+".tasks.md"), "") != "" {
		return "", ""
	}
	return prd, list
}

// firstExisting returns the first path that is a Markdown file, or else the last one.
func (l *Loader) firstExisting(paths ...string) string {
	for _, path := range paths[:len(paths)-1] {
		if _, found := slices.BinarySearch(l.list(filepath.Dir(path)).files, filepath.Base(path)); found {
			return path
		}
	}
	return paths[len(paths)-1]
}
