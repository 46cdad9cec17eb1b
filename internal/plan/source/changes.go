package source

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/spec"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/internal/text/sentence"
)

// ForChanges reads the spec of some work: a text that stands in for one, or the feature at a path, or else the one that the work has changed.
// A repository with no config gets the test command that its files suggest.
func ForChanges(root, path, intent string, changes []git.Change) (b *Bundle, err error) {
	const mostIntent = 20_000
	switch intent = sentence.OneLine(intent); {
	case intent != "" && path != "":
		return nil, fault.New("both a feature and --intent are given", "leave out one")
	case len(intent) > mostIntent:
		return nil, fault.New("the intent is over 20,000 bytes", "save it as a Markdown file, and name that")
	case intent != "":
		path = filepath.Join(root, ".specvise-intent", "spec.md")
		text := "---\nspecvise: 1\n---\n# " + sentence.Shorten(intent, 80) + "\n\n## Requirements\n- **R1** " + intent + "\n"
		b, err = load(path, Unsaved(path, []byte(text)), readIfThere)
	case path == "":
		if path, err = changedFeature(root, changes); err != nil {
			return nil, err
		}
		fallthrough
	default:
		b, err = FromDisk(path)
	}
	if project := toolchain.Detect(root); err == nil && b.Config.Source == nil && len(b.Config.Keep) == 0 && project.Test != "" {
		b.Config.Keep, b.Config.Setup = []string{project.Test}, slices.DeleteFunc([]string{project.Setup}, func(command string) bool { return command == "" })
	}
	return b, err
}

func changedFeature(root string, changes []git.Change) (string, error) {
	var loader spec.Loader
	var found, planned []string
	for _, c := range changes {
		if !IsMarkdown(c.Path) || !c.New.Exists() {
			continue
		}
		layout, _ := loader.Locate(filepath.Join(root, c.Path)) // a file that cannot be read is no spec
		if f, _ := loader.Read(layout); len(f.Docs) > 0 && (f.Dialect != spec.FreeForm || strings.Contains("/"+c.Path, "/specs/")) {
			if found = distinct.Append(found, layout.Path); len(f.Tasks) > 0 {
				planned = distinct.Append(planned, layout.Path)
			}
		}
	}
	if len(planned) == 1 { // the others are standing specs that the work has brought up to date
		return planned[0], nil
	}
	if len(found) != 1 {
		return "", fault.New(fmt.Sprintf("the work changes %d specs, so it is not known what it is to do", len(found)), "name its feature, or pass --intent TEXT").With(strings.Join(found, "\n"))
	}
	return found[0], nil
}
