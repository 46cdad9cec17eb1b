package branch

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"example.com/specvise/internal/repo/git"
)

// heads are where a branch of one name is: here, and as it was last fetched from a remote. Either may be empty.
type heads struct{ local, fetched, remoteName string }

func findHeads(ctx context.Context, repo *git.Repo, name string) (h heads, _ error) {
	list, err := repo.Run(ctx, "for-each-ref", "--sort=committerdate", "--format=%(objectname) %(refname)", "refs/heads/"+name, "refs/remotes/*/"+name)
	for line := range strings.SplitSeq(list, "\n") {
		commit, ref, _ := strings.Cut(line, " ")
		if remoteName, isRemote := strings.CutPrefix(ref, "refs/remotes/"); isRemote {
			h.fetched, h.remoteName = commit, remoteName
		} else if ref == "refs/heads/"+name {
			h.local = commit
		}
	}
	return h, err
}

func chooseName(ctx context.Context, s Setup) (string, error) {
	name := "specvise/" + git.SafeName(s.Plan.Feature.Name())
	// Git cannot have a branch and a folder of branches of one name.
	if blocker, err := s.Repo.Resolve(ctx, "refs/heads/specvise"); err != nil || blocker != "" {
		name = strings.Replace(name, "/", "-", 1)
	}
	for n, candidate := 2, name; ; n++ {
		h, err := findHeads(ctx, s.Repo, candidate)
		tip := cmp.Or(h.local, h.fetched)
		if err != nil || tip == "" {
			return candidate, err
		}
		// A branch that holds this feature's work is a run that was begun in another clone.
		if owner, err := lastFeature(ctx, s, tip); err != nil || owner == git.OneLine(s.Key) || owner == "" && h.local == "" {
			return candidate, err
		}
		candidate = fmt.Sprintf("%s-%d", name, n)
	}
}

// lastFeature is the one for which a branch was last worked on, or "". Its tip may be a person's commit.
func lastFeature(ctx context.Context, s Setup, tip string) (string, error) {
	const lookBack = "--max-count=50"
	list, err := s.Repo.Run(ctx, "log", "--first-parent", lookBack, "--format=%(trailers:key="+featureTrailer+",valueonly,unfold)", tip)
	key, _, _ := strings.Cut(strings.TrimSpace(list), "\n")
	return key, err
}

// choose takes a teammate's work where it goes on from the local branch, or where this clone never had one.
func (h heads) choose(ctx context.Context, s Setup) (tip string, _ error) {
	switch {
	case h.fetched == "", h.fetched == h.local, h.local == "" && s.Journal.Totals().Run != nil: // deleting the branch starts the run over
		return h.local, nil
	case h.local == "":
		if owner, err := lastFeature(ctx, s, h.fetched); err != nil || owner == "" {
			return "", err
		}
		return h.fetched, nil
	}
	if isBehind, err := s.Repo.IsAncestor(ctx, h.local, h.fetched); err != nil || !isBehind {
		return h.local, err
	}
	return h.fetched, nil
}
