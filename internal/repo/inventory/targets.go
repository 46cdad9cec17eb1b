package inventory

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// manifest is a kind of file that defines names to run.
type manifest struct {
	names, extensions []string
	// parse reports false if the file may define more than it shows.
	parse func(text string) ([]string, bool)
}

var manifests = map[string]manifest{
	"npm":  {[]string{"package.json"}, nil, scripts},
	"make": {[]string{"makefile", "gnumakefile"}, []string{".mk"}, makeTargets},
	"just": {[]string{"justfile", ".justfile"}, []string{".just"}, recipes},
}

// Beyond these limits the targets count as unknown.
const (
	mostManifests   = 500
	largestManifest = 1 << 20
)

// Targets lists what "npm", "make" or "just" can run in any folder of the repository. It reports
// false if there may be more, as when a Makefile computes its targets.
func (inv *Inventory) Targets(runner string) (names []string, complete bool) {
	if read := inv.targets[runner]; read != nil {
		return read()
	}
	return nil, false
}

func (inv *Inventory) readTargets(m manifest) (names []string, complete bool) {
	count := 0
	for _, file := range inv.Files() {
		name := strings.ToLower(path.Base(file))
		if !slices.Contains(m.names, name) && !slices.Contains(m.extensions, path.Ext(name)) || strings.Contains(file, "node_modules/") {
			continue
		}
		full := filepath.Join(inv.root, file)
		info, err := os.Lstat(full)
		count++
		if err != nil || !info.Mode().IsRegular() || info.Size() > largestManifest || count > mostManifests {
			return nil, false
		}
		text, err := os.ReadFile(full)
		defined, ok := m.parse(string(text))
		if err != nil || !ok {
			return nil, false
		}
		names = append(names, defined...)
	}
	slices.Sort(names)
	return slices.Compact(names), true
}

func scripts(text string) ([]string, bool) {
	var pkg struct{ Scripts map[string]json.RawMessage }
	err := json.Unmarshal([]byte(text), &pkg)
	return slices.Collect(maps.Keys(pkg.Scripts)), err == nil
}

func makeTargets(text string) (names []string, complete bool) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, "-s "), "include ") || strings.Contains(line, "$(eval") {
			return nil, false
		}
		targets, rest, isRule := strings.Cut(line, ":")
		if !isRule || line[0] == '\t' || strings.ContainsAny(targets, "=#") || strings.HasPrefix(strings.TrimLeft(rest, ":"), "=") {
			continue
		}
		for target := range strings.FieldsSeq(targets) {
			// A pattern for files, such as %.o, defines no name that a plan would run.
			if strings.ContainsAny(target, "%$") && !strings.ContainsAny(target, "./") || target == ".DEFAULT" {
				return nil, false
			}
			names = append(names, target)
		}
	}
	return names, true
}

func recipes(text string) (names []string, complete bool) {
	for line := range strings.Lines(text) {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" :@\r\n", r) })
		switch {
		case len(words) == 0 || strings.ContainsRune(" \t#[", rune(line[0])):
		case slices.Contains([]string{"import", "import?", "mod", "mod?"}, words[0]):
			return nil, false
		case words[0] == "alias" && len(words) > 1:
			names = append(names, words[1])
		case strings.Contains(line, ":") && !strings.Contains(line, ":="):
			names = append(names, words[0])
		}
	}
	return names, true
}
