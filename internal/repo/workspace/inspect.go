package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/repo/git"
)

// Inspect checks out a commit, and shows that an untouched workspace snapshots to it. The warnings
// say how the workspace differs from the user's checkout, or leads into it.
func (w *Workspace) Inspect(ctx context.Context, commit string) (warnings []string, err error) {
	if err := w.Checkout(ctx, commit, commit); err != nil {
		return nil, err
	}
	if w.setupError != nil {
		return nil, w.setupError.Fault(w.Policy.Config)
	}
	work, err := w.Collect(ctx, nil)
	if err != nil || work.Tree == "" {
		return nil, cmp.Or(err, errors.New(work.Problem))
	}
	changes, err := w.root.repo.Changes(ctx, commit, work.Tree)
	if err != nil {
		return nil, err
	}
	if len(changes) > 0 {
		return nil, fault.At(w.root.repo.Root, 0, "a fresh checkout differs from its commit, so every task would seem to change: "+listed(git.Paths(changes)),
			"look for names that this file system cannot hold or tell apart, and commit a fix")
	}
	if empty := w.root.emptyModules(); len(empty) > 0 {
		warnings = append(warnings, "these submodules are empty in workspaces until you run `git submodule update --init --recursive`: "+listed(empty))
	}
	if links := w.linksToCheckout(); len(links) > 0 {
		warnings = append(warnings, "these links lead from a workspace into your checkout, where an agent would then write: "+listed(links))
	}
	loose, err := w.looseProducts(ctx)
	if len(loose) > 0 {
		warnings = append(warnings, "setup or build makes files that git does not ignore, and each lands only if an agent writes it: "+listed(loose))
	}
	return warnings, err
}

func (w *Workspace) linksToCheckout() (names []string) {
	for name, e := range w.clean {
		if e.Mode().Type() != fs.ModeSymlink {
			continue
		}
		if end := resolved(filepath.Join(w.dir, name)); isInside(w.root.repo.Root, end) && !isInside(resolved(w.home), end) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// CheckCommands refuses a command that would test the user's checkout from any workspace: one that
// names a tracked part of it by its full path, or whose program is a link to one, as `npm link` makes.
func CheckCommands(ctx context.Context, repo *git.Repo, commands []string) error {
	for _, command := range commands {
		for _, call := range shell.Calls(command) {
			for _, word := range slices.Concat(call.Words, call.Redirects) {
				if word = word[strings.IndexByte(word, '=')+1:]; isTracked(ctx, repo, word) {
					return fault.New("`"+command+"` names "+word+", so it would test your checkout and not the work", "give the path from the root of the repository")
				}
			}
			// A folder of the checkout that is on the PATH is redirected, but a link from elsewhere cannot be.
			program, _ := exec.LookPath(call.Words[0])
			if !isInside(repo.Root, resolved(filepath.Dir(program))) && isTracked(ctx, repo, program) {
				return fault.New("`"+command+"` runs "+program+", which is a link into your checkout, so it would not test the work",
					"run the program by its path from the root of the repository")
			}
		}
	}
	return nil
}

func isTracked(ctx context.Context, repo *git.Repo, file string) bool {
	if !filepath.IsAbs(file) || !isInside(repo.Root, resolved(file)) {
		return false
	}
	names, _ := repo.Run(ctx, "ls-files", "--", resolved(file))
	return names != ""
}

// Install is the user's checkout, as a Python package in an environment that is on the PATH.
type Install struct {
	Record     string // the file that says so
	IsEditable bool   // so that a workspace can redirect it; otherwise it is a copy
}

// InstallHint says how to keep checks from testing an installed copy.
const InstallHint = "uninstall it, and install it in each workspace with `setup` or `build`"

// Installs looks in the records that installers keep.
func Installs(root string) (installs []Install) {
	for _, bin := range slices.Compact(slices.Sorted(slices.Values(append(filepath.SplitList(os.Getenv("PATH")), filepath.Join(root, ".venv", "bin"))))) {
		prefix := filepath.Dir(bin)
		for _, pattern := range []string{"*.pth", "*.dist-info/direct_url.json"} {
			records, _ := fs.Glob(os.DirFS(prefix), "lib/python*/*-packages/"+pattern)
			for _, record := range records {
				text, _ := os.ReadFile(filepath.Join(prefix, record))
				if slices.ContainsFunc([]string{"/", `"`, "\n"}, func(end string) bool { return strings.Contains(string(text)+"\n", root+end) }) {
					isEditable := pattern == "*.pth" || bytes.Contains(text, []byte(`"editable"`)) && bytes.Contains(text, []byte("true"))
					installs = append(installs, Install{filepath.Join(prefix, record), isEditable})
				}
			}
		}
	}
	return installs
}
