package brief

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// Sizes in bytes beyond which a reviewer gets a line instead of a diff.
const (
	largestFileDiff = 40_000
	largestDiff     = 200_000
)

// Diff shows a change without the feature's own files. Deleted, generated, binary and huge
// files are only named, and the reader is told so.
func Diff(ctx context.Context, repo *git.Repo, from, to string, own []string) (string, error) {
	changes, err := repo.Changes(ctx, from, to)
	if err != nil {
		return "", err
	}
	var shown, summarised strings.Builder
	for _, c := range changes {
		if slices.Contains(own, c.Path) {
			continue
		}
		why := whyOnlyNamed(c, shown.Len())
		if why == "" {
			patch, err := repo.Excerpt(ctx, from, to, largestFileDiff, c.Path)
			if err != nil {
				return "", err
			}
			if why = whyNotShown(patch); why == "" {
				shown.WriteString(patch)
				continue
			}
		}
		if summarised.Len() < largestFileDiff {
			fmt.Fprintf(&summarised, "  %s (%s)\n", c.Path, why)
		}
	}
	if summarised.Len() == 0 {
		return shown.String(), nil
	}
	return "These files also changed, but their diffs are not shown. Open them if they matter:\n" + summarised.String() + "\n" + shown.String(), nil
}

// changedFiles cuts a diff down to the names of its files.
func changedFiles(diff string) string {
	named, _, _ := strings.Cut(diff, "diff --git ")
	var b strings.Builder
	b.WriteString(named + "The diff is too long to show. Open these files:\n")
	for line := range strings.Lines(diff) {
		if file, ok := strings.CutPrefix(line, "+++ b/"); ok {
			b.WriteString("  " + file)
		}
	}
	return b.String()
}

func whyOnlyNamed(c git.Change, shownSoFar int) string {
	switch {
	case !c.New.Exists():
		return "deleted"
	case toolchain.IsGenerated(c.Path):
		return "generated"
	case shownSoFar > largestDiff:
		return "the diff is long enough already"
	}
	return ""
}

func whyNotShown(patch string) string {
	switch head := patch[:min(len(patch), 1000)]; {
	case strings.ContainsRune(patch, 0):
		return "binary"
	case len(patch) >= largestFileDiff:
		return "huge"
	case strings.Contains(head, "DO NOT EDIT") && len(patch) > largestFileDiff/10: // a short one is cheap to show, and the mark could be a lie
		return "generated"
	}
	return ""
}
