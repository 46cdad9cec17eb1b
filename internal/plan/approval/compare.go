package approval

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// Check returns an error that shows the difference, unless the feature and config are as approved.
func (l *Lock) Check(ctx context.Context, f *spec.Feature, c *config.Config) error {
	approve := "run `specvise approve " + suggest.ShellWord(f.Path) + "`"
	if edits := l.edits(ctx, f, c); edits != "" {
		return fault.At(f.Path, 0, "the feature has changed since it was approved:", approve+" to accept the change, or undo it").
			With(edits + l.unplanned(f)).WithKind(fault.Waiting)
	}
	if misfit := l.misfit(f, c); misfit != "" {
		return fault.At(f.Path, 0, "the files are as they were approved, but the lock does not fit what this release reads in them:",
			approve+" to approve this reading; finished tasks are kept").With(misfit).WithKind(fault.Waiting)
	}
	return nil
}

// Difference shows how the feature and the config differ from what was approved. It is "" if they do not.
func (l *Lock) Difference(ctx context.Context, f *spec.Feature, c *config.Config) string {
	if edits := l.edits(ctx, f, c); edits != "" {
		return edits
	}
	return l.misfit(f, c)
}

// edits shows what has been changed in the files and the config.
func (l *Lock) edits(ctx context.Context, f *spec.Feature, c *config.Config) string {
	var b strings.Builder
	missing := maps.Clone(l.Files)
	for _, doc := range f.Docs {
		key := fileKey(f, doc)
		hash, known := missing[key]
		delete(missing, key)
		if hash == work.PlaceHash(doc.All()) {
			continue
		}
		switch approved, found := l.approvedText(ctx, f, doc); {
		case !known:
			b.WriteString(key + " is new, or was not read as a part of the feature\n")
		case !found:
			b.WriteString(key + " has changed, and its approved text is not on this machine\n")
		case readsAs(f, doc, approved):
		default:
			b.WriteString(udiff.Unified(key+" (approved)", key+" (now)", approved, doc.All().Unticked()))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(missing)) {
		b.WriteString(key + " is gone\n")
	}
	b.WriteString(udiff.Unified("config (approved)", "config (now)", l.Config.lines(), SettingsOf(c).lines()))
	return b.String()
}

// readsAs reports whether a file is its approved text but for progress. The hashes can still differ,
// if an earlier release knew fewer ways to write that.
func readsAs(f *spec.Feature, doc *spec.Document, approved string) bool {
	before, _ := f.With(doc.Path, []byte(approved))
	return slices.ContainsFunc(before.Docs, func(old *spec.Document) bool {
		return old.Path == doc.Path && work.PlaceHash(old.All()) == work.PlaceHash(doc.All())
	})
}

func (s Settings) lines() string {
	list := func(key string, values []string) string {
		return strings.Join(each.Of(values, func(value string) string { return key + ": " + value + "\n" }), "")
	}
	return list("keep", s.Keep) + list("setup", s.Setup) + list("build", s.Build) + list("services", s.Services) +
		list("copy", s.Copy) + list("agent", s.Agents) + list("sandbox.writable", s.Writable)
}

// approvedText looks in this machine's record, and then in the commit that last changed the lock.
func (l *Lock) approvedText(ctx context.Context, f *spec.Feature, doc *spec.Document) (string, bool) {
	key := fileKey(f, doc)
	if text, ok := l.recordedText(key); ok {
		return text, true
	}
	repo, err := git.Open(ctx, f.Dir())
	if err != nil {
		return "", false
	}
	lock, _ := repo.Relative(Path(f.Layout))
	file, _ := repo.Relative(doc.Path)
	commit, _ := repo.Run(ctx, "log", "-1", "--format=%H", "--", lock)
	data, err := repo.Read(ctx, commit+":"+file)
	if err != nil {
		return "", false
	}
	old, err := spec.Parse(filepath.Base(file), data)
	if err != nil || work.PlaceHash(old.All()) != l.Files[key] {
		return "", false
	}
	return old.All().Unticked(), true
}

// Reformatted finds the tasks whose words are as this lock approved them, in another layout. It gives the hash under which each was built.
func (l *Lock) Reformatted(ctx context.Context, f *spec.Feature) map[string]string {
	kept, before := map[string]string{}, f
	for _, doc := range f.Docs {
		if l.Files[fileKey(f, doc)] == work.PlaceHash(doc.All()) {
			continue
		}
		if text, found := l.approvedText(ctx, f, doc); found {
			before, _ = before.With(doc.Path, []byte(text)) // what cannot be read matches no hash
		}
	}
	for _, t := range f.Tasks {
		old, built := before.Task(t.ID), cmp.Or(l.Kept[t.ID], l.Tasks[t.ID])
		if old != nil && built != work.TaskHash(f, t) && work.TaskHash(before, old) == l.Tasks[t.ID] && work.WordsHash(before, old) == work.WordsHash(f, t) {
			kept[t.ID] = built
		}
	}
	return kept
}
