package git

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
)

// Resolve returns the object that a name stands for, or "" if there is none.
func (r *Repo) Resolve(ctx context.Context, name string) (string, error) {
	id, err := r.Run(ctx, "rev-parse", "--quiet", "--verify", name)
	if saidNo(err) {
		return "", nil
	}
	return id, err
}

// Branch returns the branch that is checked out, or "" when HEAD is detached.
func (r *Repo) Branch(ctx context.Context) (string, error) {
	// A run asks before every task, and the file usually answers without a process.
	head, _ := os.ReadFile(filepath.Join(r.GitDir, "HEAD"))
	if name, ok := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/heads/"); ok && name != ".invalid" {
		return name, nil
	}
	ref, err := r.Run(ctx, "symbolic-ref", "--quiet", "HEAD")
	if saidNo(err) {
		return "", nil
	}
	return strings.TrimPrefix(ref, "refs/heads/"), err
}

// IsCheckedOut reports whether any worktree has the branch checked out.
func (r *Repo) IsCheckedOut(ctx context.Context, branch string) (bool, error) {
	// Every landing asks, and without linked worktrees the answer needs no process.
	if _, err := os.Stat(filepath.Join(r.CommonDir, "worktrees")); errors.Is(err, fs.ErrNotExist) {
		current, err := r.Branch(ctx)
		return current == branch, err
	}
	out, err := r.Run(ctx, "worktree", "list", "--porcelain")
	return slices.Contains(strings.Split(out, "\n"), "branch refs/heads/"+branch), err
}

// Swap moves a ref only if it still points at old. An empty old means that it must not exist.
func (r *Repo) Swap(ctx context.Context, ref, old, commit string) error {
	_, err := r.Run(ctx, "update-ref", "-m", "specvise", ref, commit, old)
	return err
}

// SetRef points a ref at a commit, wherever it was.
func (r *Repo) SetRef(ctx context.Context, ref, commit string) error {
	_, err := r.Run(ctx, "update-ref", ref, commit)
	return err
}

// SafeName makes any text valid as one part of a ref's name or as a file name.
func SafeName(text string) string {
	const longest = 60
	var name []rune
	for _, r := range text {
		switch last := len(name) - 1; {
		case len(name) == longest:
		case unicode.IsLetter(r), unicode.IsDigit(r), r == '_':
			name = append(name, r)
		case last < 0 || name[last] == '-' || name[last] == '.':
		case r == '.':
			name = append(name, r)
		default:
			name = append(name, '-')
		}
	}
	return cmp.Or(strings.ReplaceAll(strings.TrimRight(string(name), "-."), ".lock", "-lock"), "unnamed")
}

// IsAncestor reports whether commit a is part of the history of b.
func (r *Repo) IsAncestor(ctx context.Context, a, b string) (bool, error) {
	_, err := r.Run(ctx, "merge-base", "--is-ancestor", a, b)
	if saidNo(err) {
		return false, nil
	}
	return err == nil, err
}

// DeleteRefs deletes refs in one step. That locks a file which all refs share, so git runs apart
// from this process's group: a kill of the group must not leave the lock behind.
func (r *Repo) DeleteRefs(ctx context.Context, refs []string) error {
	if len(refs) == 0 {
		return nil
	}
	said := &proc.Excerpt{Limit: 1000}
	exit, err := proc.Run(ctx, proc.Command{
		Args: slices.Concat([]string{"git"}, plain, []string{"update-ref", "--no-deref", "--stdin"}), Dir: r.Root, Env: r.env,
		Stdin: strings.NewReader("delete " + strings.Join(refs, "\ndelete ") + "\n"), Stdout: said, Stderr: said,
	})
	if err == nil && exit.Code != 0 {
		return fault.New("git update-ref failed: "+said.String(), "")
	}
	return err
}

// ForkPoint returns the commit at which HEAD left a ref, or else the default branch.
func (r *Repo) ForkPoint(ctx context.Context, ref string) (string, error) {
	names := []string{"origin/HEAD", "main", "master", "origin/main", "origin/master"}
	if ref != "" {
		names = []string{ref}
	}
	for _, name := range names {
		if commit, _ := r.Run(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", name+"^{commit}"); commit != "" {
			if fork, err := r.Run(ctx, "merge-base", commit, "HEAD"); err == nil {
				return fork, nil
			}
			return "", fault.New("this clone has no commit that HEAD and "+name+" share", "if it is shallow, run `git fetch --unshallow`")
		}
	}
	return "", fault.New("there is no commit to compare with: "+strings.Join(names, ", ")+" names none here", "pass --base REF; a shallow clone may have to fetch it first")
}
