package workspace

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Most tools keep their caches outside a project, where a checkout does not reach them. Cargo
// keeps its own in the target folder, beside what it delivers. Only the cache outlives a
// checkout, so a check finds no program that was not built from its own tree.
var cargoCaches = []string{cargoFingerprints, "deps", "build", "incremental", ".rustc_info.json", "CACHEDIR.TAG"}

const cargoFingerprints = ".fingerprint"

// HasCaches reports whether anything that a command built outlives a checkout.
func (w *Workspace) HasCaches() bool { return len(w.caches) > 0 }

// findCaches reports whether a listing holds a cache that was not known.
func (w *Workspace) findCaches(ctx context.Context, l listing) (found bool) {
	for name := range l {
		if path.Base(name) != cargoFingerprints {
			continue
		}
		profile := path.Dir(name)
		if _, isCargos := l[profile+"/deps"]; !isCargos || !w.root.view.Ignores(ctx, profile) {
			continue
		}
		for _, part := range cargoCaches {
			w.caches[path.Join(profile, part)] = true
			if top := path.Join(path.Dir(profile), part); l[top].FileInfo != nil && !l[top].IsDir() {
				w.caches[top] = true
			}
		}
		found = true
	}
	return found
}

// expireCaches makes cargo forget a package in which something has changed that it may not watch.
// It watches Rust sources, but not all that a build script or a macro reads, and it never clears
// what an earlier build script wrote.
func (w *Workspace) expireCaches(ctx context.Context, tree string) error {
	if len(w.caches) == 0 || w.root.tree == "" || w.root.tree == tree {
		return nil
	}
	changes, err := w.root.repo.Changes(ctx, w.root.tree, tree)
	if err != nil {
		return err
	}
	packages := map[string]bool{}
	for _, c := range changes {
		if ext := path.Ext(c.Path); ext != ".rs" && ext != ".md" || path.Base(c.Path) == "build.rs" {
			packages[w.cargoPackage(c.Path)] = true
		}
	}
	for cache := range w.caches {
		if part := path.Base(cache); part != cargoFingerprints && part != "build" {
			continue
		}
		units, _ := os.ReadDir(filepath.Join(w.dir, cache)) // `cargo clean` may have taken it
		for _, unit := range units {
			// A unit is named PACKAGE-HASH.
			if name := unit.Name(); packages[name[:max(strings.LastIndexByte(name, '-'), 0)]] {
				if err := Remove(filepath.Join(w.dir, cache, name)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// cargoPackage names the package that a file belongs to, or returns "".
func (w *Workspace) cargoPackage(file string) string {
	for file != "." {
		file = path.Dir(file)
		if manifest, err := os.ReadFile(filepath.Join(w.dir, file, "Cargo.toml")); err == nil {
			if m := regexp.MustCompile(`(?ms)^\s*\[package\].*?^\s*name\s*=\s*["']([\w-]+)`).FindSubmatch(manifest); m != nil {
				return string(m[1])
			}
		}
	}
	return ""
}
