package git

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
)

// Entry is a file in a tree. The zero Entry is a file that does not exist.
type Entry struct{ Mode, Object string }

// Exists reports whether there is such a file.
func (e Entry) Exists() bool { return e.Object != "" }

// Change is one path that differs between two trees. A rename is a deletion and an addition.
type Change struct {
	Path     string
	Old, New Entry
}

// Paths lists those of some changes.
func Paths(changes []Change) []string {
	return each.Of(changes, func(c Change) string { return c.Path })
}

// Changes compares two trees or commits.
func (r *Repo) Changes(ctx context.Context, from, to string) ([]Change, error) {
	fields, err := r.List(ctx, "diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to)
	var changes []Change
	for i := 0; i+1 < len(fields); i += 2 {
		meta := strings.Fields(strings.TrimPrefix(fields[i], ":"))
		if len(meta) < 4 {
			return nil, fmt.Errorf("git diff-tree printed %q", fields[i])
		}
		changes = append(changes, Change{fields[i+1], entry(meta[0], meta[2]), entry(meta[1], meta[3])})
	}
	return changes, err
}

func entry(mode, object string) Entry {
	if strings.Trim(object, "0") == "" {
		return Entry{}
	}
	return Entry{mode, object}
}

// Excerpt returns the diff of two trees as text, which no attribute or setting can hide, up to a
// number of bytes. With paths, it is the diff of those alone.
func (r *Repo) Excerpt(ctx context.Context, from, to string, limit int, paths ...string) (string, error) {
	args := []string{"diff-tree", "-r", "-p", "--no-renames", "--text", "--no-ext-diff", "--no-textconv", "--no-color", from, to, "--"}
	out := &capped{room: limit}
	err := r.stream(ctx, nil, out, append(args, paths...)...)
	return out.text.String(), err
}

type capped struct {
	text strings.Builder
	room int
}

func (c *capped) Write(p []byte) (int, error) {
	c.text.Write(p[:min(len(p), c.room-c.text.Len())])
	return len(p), nil
}

// Sizes returns the sizes in bytes of some files of a tree.
func (r *Repo) Sizes(ctx context.Context, tree string, paths ...string) (map[string]int, error) {
	sizes := map[string]int{}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !filepath.IsLocal(path) })
	if len(paths) == 0 {
		return sizes, nil
	}
	lines, err := r.List(ctx, append([]string{"ls-tree", "-l", "-z", "--full-tree", tree, "--"}, paths...)...)
	for _, line := range lines {
		meta, path, _ := strings.Cut(line, "\t")
		if size, err := strconv.Atoi(meta[strings.LastIndexByte(meta, ' ')+1:]); err == nil && slices.Contains(paths, path) {
			sizes[path] = size
		}
	}
	return sizes, err
}

// Files lists the files of a tree under some paths, or all of them.
func (r *Repo) Files(ctx context.Context, tree string, paths ...string) (map[string]Entry, error) {
	lines, err := r.List(ctx, append([]string{"ls-tree", "-r", "-z", "--full-tree", tree, "--"}, paths...)...)
	files := make(map[string]Entry, len(lines))
	for _, line := range lines {
		meta, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(meta); len(fields) == 3 {
			files[path] = Entry{fields[0], fields[2]}
		}
	}
	return files, err
}

// Read returns a blob, named by its id or as "tree:path".
func (r *Repo) Read(ctx context.Context, blob string) ([]byte, error) {
	return r.Pipe(ctx, nil, "cat-file", "blob", blob)
}

// Write stores content as git would if it were committed at path.
func (r *Repo) Write(ctx context.Context, path string, content []byte) (string, error) {
	out, err := r.Pipe(ctx, append([]byte{}, content...), "hash-object", "-w", "--stdin", "--path", path)
	return strings.TrimSpace(string(out)), err
}

// Edit returns a tree with some files replaced, added or (by a zero Entry) removed.
func (r *Repo) Edit(ctx context.Context, tree string, files map[string]Entry) (string, error) {
	if len(files) == 0 {
		return tree, nil
	}
	return r.withIndexOf(ctx, tree, func(scratch *Repo) (string, error) {
		return scratch.Stage(ctx, files, len(strings.TrimSuffix(tree, "^{tree}")))
	})
}

// Take returns a tree with some of its files as another has them, or lacks them. Either may be a commit.
func (r *Repo) Take(ctx context.Context, tree, other string, isWanted func(path string) bool) (string, error) {
	changes, err := r.Changes(ctx, tree, other)
	if err != nil {
		return "", err
	}
	files := map[string]Entry{}
	for _, c := range changes {
		if isWanted(c.Path) {
			files[c.Path] = c.New
		}
	}
	return r.Edit(ctx, tree, files)
}

// TakeFiles is Take for a list of paths.
func (r *Repo) TakeFiles(ctx context.Context, tree, other string, paths []string) (string, error) {
	if len(paths) == 0 {
		return tree, nil
	}
	return r.Take(ctx, tree, other, func(path string) bool { return slices.Contains(paths, path) })
}

// WorkingTree returns the commit that is checked out, if any, and the tree that committing all of the user's changes would give.
func (r *Repo) WorkingTree(ctx context.Context) (head, tree string, err error) {
	if head, err = r.Resolve(ctx, "HEAD"); err != nil {
		return "", "", err
	}
	tree, err = r.withIndexOf(ctx, cmp.Or(head, "--empty"), func(scratch *Repo) (string, error) {
		// What a sparse checkout leaves out has not been deleted.
		listed, err := r.List(ctx, "ls-files", "-z", "-t")
		var absent []byte
		for _, entry := range listed {
			if name, isAbsent := strings.CutPrefix(entry, "S "); isAbsent {
				absent = append(append(absent, name...), 0)
			}
		}
		if err == nil && len(absent) > 0 {
			_, err = scratch.Pipe(ctx, absent, "update-index", "-z", "--skip-worktree", "--stdin")
		}
		if err != nil {
			return "", err
		}
		if _, err := scratch.Run(ctx, "add", "--all"); err != nil {
			return "", err
		}
		return scratch.Run(ctx, "write-tree")
	})
	return head, tree, err
}

func (r *Repo) withIndexOf(ctx context.Context, tree string, use func(scratch *Repo) (string, error)) (string, error) {
	dir, err := os.MkdirTemp("", "specvise-index")
	if err != nil {
		return "", fault.File(os.TempDir(), err)
	}
	defer os.RemoveAll(dir)
	scratch := r.With("GIT_INDEX_FILE=" + filepath.Join(dir, "index"))
	if _, err := scratch.Run(ctx, "read-tree", tree); err != nil {
		return "", err
	}
	return use(scratch)
}

// Stage puts entries into the index and returns its tree. idLength is that of any object id.
func (r *Repo) Stage(ctx context.Context, files map[string]Entry, idLength int) (string, error) {
	var removals, additions []byte
	for path, e := range files {
		if e.Exists() {
			additions = fmt.Appendf(additions, "%s %s\t%s\x00", e.Mode, e.Object, path)
		} else {
			removals = fmt.Appendf(removals, "0 %s\t%s\x00", strings.Repeat("0", idLength), path)
		}
	}
	if _, err := r.Pipe(ctx, append(removals, additions...), "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	return r.Run(ctx, "write-tree")
}

// Commit makes a commit object and moves no ref.
func (r *Repo) Commit(ctx context.Context, tree, message string, sign bool, parents ...string) (string, error) {
	args := []string{"commit-tree", tree, "--no-gpg-sign"}
	if sign {
		args[2] = "-S"
	}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	out, err := r.Pipe(ctx, []byte(message), args...)
	return strings.TrimSpace(string(out)), err
}

// Merge merges two commits without a working tree, and returns the tree and the paths that conflict.
func (r *Repo) Merge(ctx context.Context, ours, theirs string) (tree string, conflicts []string, err error) {
	out, err := r.Pipe(ctx, nil, "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, theirs)
	if err != nil && (!saidNo(err) || len(out) == 0) {
		return "", nil, err
	}
	fields := strings.Split(strings.TrimRight(string(out), "\x00"), "\x00")
	return fields[0], fields[1:], nil
}
