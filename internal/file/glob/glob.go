// Package glob matches repository paths against the globs of Protect:, Unlock: and the config.
package glob

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match returns the first glob that matches the path or a folder above it. Both use slashes and
// start at the repository's root.
func Match(globs []string, path string) (glob string, ok bool) {
	for _, glob := range globs {
		pattern := strings.Trim(strings.TrimPrefix(slashes.Replace(glob), "./"), "/")
		// The literal comparison is for paths such as app/[id]/page.tsx.
		if pattern == path || strings.HasPrefix(path, pattern+"/") ||
			doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path) {
			return glob, true
		}
	}
	return "", false
}

// Any reports whether a glob matches the path.
func Any(globs []string, path string) bool {
	_, ok := Match(globs, path)
	return ok
}

// slashes takes a backslash for Windows's separator, unless it escapes a bracket or a brace.
var slashes = strings.NewReplacer(`\[`, `\[`, `\]`, `\]`, `\{`, `\{`, `\}`, `\}`, `\`, "/")
