package git

import (
	"context"
	"path/filepath"
	"strings"
)

// Hook returns the file in which the user keeps a hook, and whether that lies outside this repository.
func (r *Repo) Hook(ctx context.Context, name string) (path string, isShared bool) {
	dir := filepath.Join(r.CommonDir, "hooks")
	for line := range strings.Lines(r.Setting(ctx, "--show-scope", "--path", "--get-all", "core.hooksPath")) {
		// The last value is the one that turns hooks off for specvise's own calls.
		if scope, path, _ := strings.Cut(strings.TrimSpace(line), "\t"); scope != "command" {
			if dir = path; !filepath.IsAbs(dir) {
				dir = filepath.Join(r.Root, dir)
			}
			_, err := r.Relative(dir)
			isShared = err != nil
		}
	}
	if filepath.Base(dir) == "_" { // husky generates those, and each calls the one in the folder above
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, name), isShared
}
