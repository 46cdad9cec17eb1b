package review

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// cache is the folder of one feature's reviews. It holds replies as they were given, and they are
// verified anew at each use, since the repository may have changed. A file's name begins with the hash of what was reviewed.
type cache string

// mostCached is enough to go back and forth between branches and agents.
const mostCached = 20

func cacheOf(f *spec.Feature) cache {
	dir, _ := filepath.Abs(f.Dir())
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	name := ""
	if f.OneFile {
		name = filepath.Base(f.Path)
	}
	return cache(filepath.Join(userdirs.Cache(), "reviews", work.Hash(dir, name)))
}

// read takes a damaged file for a missing one.
func (c cache) read(name string) (reply, bool) {
	data, _ := os.ReadFile(filepath.Join(string(c), name))
	said, err := agent.Decode[reply]("reply-lint", data)
	return said, err == nil
}

// put also makes the review the latest.
func (c cache) put(name string, said reply) error {
	data, _ := json.Marshal(said) // it holds only strings
	if err := atomicfile.SaveMode(filepath.Join(string(c), name), data, 0o600); err != nil {
		return err
	}
	if names := c.newestFirst(); len(names) > mostCached {
		_ = os.Remove(filepath.Join(string(c), names[len(names)-1]))
	}
	return nil
}

// latest is the last review of the feature's present content, or else of any.
func (c cache) latest(content func() string) (reply, bool) {
	names := c.newestFirst()
	if len(names) == 0 {
		return reply{}, false
	}
	present := content()
	i := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, present) })
	return c.read(names[max(i, 0)])
}

func (c cache) newestFirst() []string {
	entries, _ := os.ReadDir(string(c))
	var names []string
	saved := map[string]time.Time{}
	for _, e := range entries {
		if info, err := e.Info(); err == nil && filepath.Ext(e.Name()) == ".json" {
			names, saved[e.Name()] = append(names, e.Name()), info.ModTime()
		}
	}
	slices.SortFunc(names, func(a, b string) int { return saved[b].Compare(saved[a]) })
	return names
}
