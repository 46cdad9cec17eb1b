package agent

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"example.com/specvise/internal/fault"
)

// mostSettings bounds what is read of a file of settings or instructions.
const mostSettings = 1 << 20

// readInside returns a plain file of a folder, or nothing. It follows no link that leads out.
func readInside(dir, name string) []byte { return readPlain(dir, name, mostSettings) }

func readPlain(dir, name string, limit int64) []byte {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil
	}
	defer root.Close()
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := root.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, limit))
	return text
}

// readOwn returns one of the user's files, which may well be a link to a folder of dotfiles.
func readOwn(path string) []byte {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil
	}
	return readInside(filepath.Split(resolved))
}

// decodeSettings reads JSON that may have comments and trailing commas, and reports whether it could.
func decodeSettings[T any](text []byte, settings *T) bool {
	plain, err := hujson.Standardize(slices.Concat(text, []byte("\n"))) // it writes to its input, and wants a last comment ended
	return err == nil && decodeEvent(plain, settings)
}

// promptWithInstructions gives a read-only role the repository's instruction files, which a program
// skips once it is told to ignore the repository's settings. The first set of patterns with a match counts.
func (req Request) promptWithInstructions(sets ...[]string) string {
	if Writes(req.Role) {
		return req.prompt()
	}
	var text strings.Builder
	for _, patterns := range sets {
		for _, pattern := range patterns {
			names, _ := fs.Glob(os.DirFS(req.Dir), pattern)
			for _, name := range names {
				if content := readInside(req.Dir, name); len(content) > 0 && text.Len() < mostSettings {
					text.WriteString("The repository's instructions, from " + name + ":\n\n" + string(content) + "\n\n")
				}
			}
		}
		if text.Len() > 0 {
			break
		}
	}
	return text.String() + req.prompt()
}

// getenv looks in the environment that the agent gets, where the last entry wins.
func (req Request) getenv(name string) string {
	for _, entry := range slices.Backward(req.Env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func (req Request) home() string { return cmp.Or(req.getenv("HOME"), req.getenv("USERPROFILE")) }

// folder is where a variable leads, or else a path under the home folder.
func (req Request) folder(variable, underHome string) string {
	return cmp.Or(req.getenv(variable), filepath.Join(req.home(), underHome))
}

// sideFile writes a file for the program into the workspace, the one place that it is sure to see when confined.
func (req Request) sideFile(name string, content []byte) (string, error) {
	path := filepath.Join(cmp.Or(existing(filepath.Join(req.Dir, ".git")), req.Dir), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return "", fault.File(path, err)
	}
	return path, nil
}
