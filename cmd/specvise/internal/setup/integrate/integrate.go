// Package integrate installs specvise's skills and hooks where a coding agent finds them.
package integrate

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/text/suggest"
)

//go:embed skills/*.md
var skills embed.FS

//go:embed opencode.js
var plugin string

// Agents names those that can be set up.
func Agents() []string { return slices.Sorted(maps.Keys(agents)) }

// Outcome is what becomes of a file.
type Outcome int

// The outcomes.
const (
	Written Outcome = iota
	Current         // it has all that it needs
	Edited          // it is one of specvise's own, but the user has changed it, so it stays
)

// File is one file of a [Setup].
type File struct {
	Path    string // from the root, with slashes
	Outcome Outcome

	before, after []byte
}

// Setup is the files that some agents need in one project.
type Setup struct {
	Files []File
	// Advice is what the person has still to do.
	Advice []string

	root string
}

// Install works out every change before it saves any, so that a settings file that is refused leaves nothing half done.
func Install(root string, names []string) (*Setup, error) {
	s := &Setup{root: root}
	for _, name := range names {
		a, ok := agents[name]
		if !ok {
			return nil, fault.New("--integrate does not know the agent "+suggest.ShellWord(name), suggest.Choice(name, Agents()))
		}
		if err := s.addAgent(a); err != nil {
			return nil, err
		}
	}
	return s, s.save()
}

func (s *Setup) addAgent(a agent) error {
	entries, _ := skills.ReadDir("skills") // what is embedded can always be read
	for _, entry := range entries {
		text, _ := skills.ReadFile("skills/" + entry.Name())
		name := strings.TrimSuffix(entry.Name(), ".md")
		if err := s.add(path.Join(a.skills, name, "SKILL.md"), stamped{string(text), "<!-- ", " -->"}.update); err != nil {
			return err
		}
	}
	if a.advice != "" {
		s.Advice = distinct.Append(s.Advice, a.advice)
	}
	if a.plugin != "" {
		return s.add(a.plugin, stamped{plugin, "// ", ""}.update)
	}
	return s.add(a.settings, a.addHooks)
}

// add works out one file. The change is given nil for a file that does not exist.
func (s *Setup) add(name string, change func(now []byte) ([]byte, error)) (err error) {
	if slices.ContainsFunc(s.Files, func(f File) bool { return f.Path == name }) {
		return nil
	}
	f := File{Path: name}
	f.before, err = textfile.ReadBytes(filepath.Join(s.root, name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.after, err = change(f.before)
	switch {
	case errors.Is(err, errEdited):
		f.Outcome = Edited
	case err != nil:
		return err
	case bytes.Equal(f.before, f.after):
		f.Outcome = Current
	}
	s.Files = append(s.Files, f)
	return nil
}

// save writes the files that change.
func (s *Setup) save() error {
	for _, f := range s.Files {
		if f.Outcome != Written {
			continue
		}
		file := filepath.Join(s.root, f.Path)
		err := atomicfile.Update(file, func(now []byte) ([]byte, error) {
			// It is as it should be already if one agent's folder is a link to another's.
			if !bytes.Equal(now, f.before) && !bytes.Equal(now, f.after) {
				return nil, atomicfile.Changed(file, "run the command again")
			}
			return f.after, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
