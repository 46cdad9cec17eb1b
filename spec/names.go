package spec

import (
	"path/filepath"
	"slices"
	"strings"
)

var companionNames = map[string]bool{
	"proposal.md": true, "plan.md": true, "design.md": true, "research.md": true,
	"data-model.md": true, "quickstart.md": true, "brief.md": true,
}

func isMarkdown(name string) bool {
	ext := filepath.Ext(name)
	return (strings.EqualFold(ext, ".md") || strings.EqualFold(ext, ".markdown")) && name[0] != '.'
}

func isSpecName(name string) bool {
	name = strings.ToLower(name)
	return name == "spec.md" || name == "requirements.md" || name == "bugfix.md"
}

// isMainFile reports whether a file's name makes its folder a feature.
func isMainFile(name string) bool {
	return isSpecName(name) || strings.EqualFold(name, "tasks.md") || name == "proposal.md"
}

// partByName judges a file by its own name and folder.
func partByName(path string) Part {
	name, folder := strings.ToLower(filepath.Base(path)), filepath.Base(filepath.Dir(path))
	switch {
	case folder == "checklists" || folder == "contracts":
		return CompanionPart
	case name == "tasks.md" || strings.HasSuffix(name, ".tasks.md"):
		return TasksPart
	}
	return SpecPart
}

// isOneOfSeries knows the files that a tool adds to one folder, a feature each, however few there are yet.
func isOneOfSeries(path string) bool {
	name, folder := strings.ToLower(filepath.Base(path)), filepath.Base(filepath.Dir(absolute(path)))
	return folder == "stories" || folder == "implementation-artifacts" || strings.HasSuffix(name, ".story.md") ||
		strings.HasSuffix(path, "-PLAN.md") || strings.HasPrefix(name, "prd-") || strings.HasPrefix(name, "tasks-")
}

// isCompanionFolder knows the folders within a feature's own that belong to it.
func isCompanionFolder(name string) bool {
	return name == "contracts" || name == "checklists" || name == "sub-specs" || name == "planning"
}

// partIn judges a file by the company that it keeps: beside a spec.md, a plan.md is a design, but
// on its own it is the spec.
func partIn(layout Layout, path string) Part {
	part := partByName(path)
	dir := filepath.Dir(path)
	switch {
	case !layout.OneFile && dir != layout.Path && isCompanionFolder(filepath.Base(dir)) && filepath.Dir(dir) == layout.Path:
		return CompanionPart
	case layout.OneFile && isListOfPRD(layout, path):
		return TasksPart
	case part != SpecPart || layout.OneFile || isSpecName(filepath.Base(path)):
		return part
	}
	if slices.ContainsFunc(layout.Files, func(other string) bool {
		return isSpecName(filepath.Base(other)) && partByName(other) == SpecPart
	}) {
		return CompanionPart
	}
	return SpecPart
}

// isListOfPRD knows the task list of ai-dev-tasks, unless specvise has written another.
func isListOfPRD(layout Layout, path string) bool {
	return path == layout.Path && strings.HasPrefix(filepath.Base(path), "tasks-") && !slices.Contains(layout.Files, layout.Beside("tasks.md"))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
