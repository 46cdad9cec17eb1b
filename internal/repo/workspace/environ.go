package workspace

import (
	"cmp"
	_ "embed"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/proc/sandbox"
	"example.com/specvise/internal/repo/git"
)

//go:embed sitecustomize.py
var pythonHook string

// Environ is the environment for what runs in the workspace. Search paths that lead into the user's
// checkout lead into the workspace instead.
func (w *Workspace) Environ() []string {
	return w.environ(func(name string) bool { return strings.HasSuffix(name, "PATH") || strings.HasSuffix(name, "LIB") })
}

func (w *Workspace) environ(isRedirected func(variable string) bool) []string {
	// These name the files through which a step gives orders to GitHub Actions.
	env, pythonPath := git.Environ("GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STATE", "GITHUB_STEP_SUMMARY"), ""
	for i, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		if isRedirected(name) {
			value = w.redirect(name, value)
			env[i] = name + "=" + value
		}
		if name == "PYTHONPATH" && value != "" {
			pythonPath = string(os.PathListSeparator) + value
		}
	}
	if exists(w.pythonHooks()) {
		env = append(env, "PYTHONPATH="+w.pythonHooks()+pythonPath)
	}
	env = append(env, "PWD="+w.dir, "OLDPWD="+w.dir, "GIT_CONFIG_GLOBAL="+filepath.Join(w.home, globalConfig), "GIT_CEILING_DIRECTORIES="+w.home)
	return withoutFolder(env, w.Policy.Hidden)
}

func (w *Workspace) reports() string { return filepath.Join(w.home, ".reports") }

// Confine lets a process write the checkout, and only read the files beside it, which specvise writes and trusts.
// It is nil without a sandbox. Only an agent may make a sandbox of its own.
func (w *Workspace) Confine(isAgent bool) func(proc.Command) proc.Command {
	if w.Policy.Sandbox == nil {
		return nil
	}
	readOnly := []string{w.home}
	if !isInside(w.root.repo.CommonDir, w.root.repo.Objects) {
		readOnly = append(readOnly, w.root.repo.Objects)
	}
	for _, name := range siblings(w.root.repo.Root) {
		readOnly = append(readOnly, filepath.Join(w.home, name))
	}
	return w.Policy.Sandbox.Cell(sandbox.Rules{Writable: []string{w.dir, w.reports()}, ReadOnly: readOnly}, isAgent)
}

// redirect replaces each path into the user's checkout that the workspace has too.
func (w *Workspace) redirect(variable, value string) string {
	root, separator := w.root.repo.Root, string(os.PathListSeparator)
	places := strings.Split(value, separator)
	for i, place := range places {
		if !filepath.IsAbs(place) || !isInside(root, resolved(place)) {
			continue
		}
		if twin := filepath.Join(w.dir, strings.TrimPrefix(resolved(place), root)); exists(twin) {
			places[i] = twin
			if variable == "PATH" {
				places[i] += separator + place // it may hold ignored tools as well
			}
		}
	}
	return strings.Join(places, separator)
}

func (w *Workspace) pythonHooks() string { return filepath.Join(w.home, ".python") }

// hookPython redirects editable installs, if the workspace holds any Python.
func (w *Workspace) hookPython() error {
	dir := w.pythonHooks()
	if exists(dir) {
		return nil
	}
	for name := range w.clean {
		if strings.HasSuffix(name, ".py") {
			return writeFiles(dir, map[string]string{"sitecustomize.py": pythonHook, "folders": w.root.repo.Root + "\x00" + w.dir})
		}
	}
	return nil
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			return fault.File(path, err)
		}
	}
	return nil
}

// withoutFolder takes out of an environment whatever names a folder, or something inside it.
// A path that only begins with the same letters stays, and so does the rest of a list such as PATH.
func withoutFolder(env []string, folder string) []string {
	if folder == "" {
		return env
	}
	namesIt := regexp.MustCompile(regexp.QuoteMeta(folder) + `($|[^\pL\pN._-])`).MatchString
	separator := string(os.PathListSeparator)
	var kept []string
	for _, entry := range env {
		if name, list, _ := strings.Cut(entry, "="); strings.HasSuffix(name, "PATH") && namesIt(list) {
			rest := slices.DeleteFunc(strings.Split(list, separator), namesIt)
			if len(rest) == 0 {
				continue
			}
			entry = name + "=" + strings.Join(rest, separator)
		}
		if !namesIt(entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}
