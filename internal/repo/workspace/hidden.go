package workspace

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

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
