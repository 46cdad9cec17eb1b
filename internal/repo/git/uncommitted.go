package git

import (
	"context"
	"strings"

	"example.com/specvise/internal/fault"
)

// Uncommitted returns those of some files that are not in HEAD as they are now, even if they are ignored.
func (r *Repo) Uncommitted(ctx context.Context, paths ...string) ([]string, error) {
	changed, err := r.List(ctx, append([]string{"status", "-z", "--no-renames", "--untracked-files=all", "--ignored", "--"}, paths...)...)
	for i, line := range changed {
		changed[i] = line[min(len("XY "), len(line)):]
	}
	return changed, err
}

// CheckNotIgnored returns an error if git ignores any of some files that are to be committed.
func (r *Repo) CheckNotIgnored(ctx context.Context, paths ...string) error {
	ignored, err := r.List(ctx, append([]string{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--"}, paths...)...)
	if err != nil || len(ignored) == 0 {
		return err
	}
	return fault.New("a run builds on what is committed, and git ignores these files: "+strings.Join(ignored, ", "),
		"remove the rule that `git check-ignore -v FILE` names, or use `git add --force`; then commit them")
}
