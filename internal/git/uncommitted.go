package git

import "context"

// Uncommitted returns those of some files that are not in HEAD as they are now, even if they are ignored.
func (r *Repo) Uncommitted(ctx context.Context, paths ...string) ([]string, error) {
	changed, err := r.List(ctx, append([]string{"status", "-z", "--no-renames", "--untracked-files=all", "--ignored", "--"}, paths...)...)
	for i, line := range changed {
		changed[i] = line[min(len("XY "), len(line)):]
	}
	return changed, err
}
