package run

import (
	"context"
	"fmt"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/sentence"
)

// resumed is a job that starts from the work which earlier attempts left.
type resumed struct {
	job          attempt.Job
	checkpointer *checkpointer
	// isMerged says that a finished implementation was merged with work that landed after it began.
	isMerged bool
}

func fresh(f *runstate.Feature, u *work.Unit, job attempt.Job) resumed {
	return resumed{job: job, checkpointer: &checkpointer{feature: f, unit: u, number: job.Number, base: job.Base}}
}

// resume brings kept work onto a job's base. A finished implementation that fits there goes on as
// the same attempt, with no implementer. Any other work is what the implementer starts from.
func resume(ctx context.Context, f *runstate.Feature, u *work.Unit, job attempt.Job) (resumed, error) {
	r, finished := fresh(f, u, job), f.History(u).Finished
	earlier, err := keptCommit(ctx, f, u)
	if r.job.BuildOn = ""; err != nil || earlier == "" {
		return r, err
	}
	tree, conflicts, err := carry(ctx, f.Repo, job.Base, earlier)
	if err != nil {
		return r, err
	}
	if len(conflicts) > 0 {
		r.job.Briefing.Left = fmt.Sprintf("Other tasks landed first, and also changed %s. The working tree has their version of those files. "+
			"`git diff HEAD...%s` shows the earlier changes for this task: make the missing ones again.", sentence.Shorten(strings.Join(conflicts, ", "), 400), earlier)
	} else if finished != nil && finished.Commit == earlier {
		r.job.Number, r.job.Tree, r.job.Reached, r.job.Oracle = job.Number-1, tree, finished.Reached, false
		r.checkpointer.number, r.isMerged = r.job.Number, finished.Base != job.Base
	}
	isOnBase, err := f.Repo.IsAncestor(ctx, job.Base, earlier)
	if err != nil || isOnBase {
		r.job.BuildOn, r.checkpointer.tree, r.checkpointer.commit = earlier, tree, earlier
		return r, err
	}
	r.job.BuildOn, err = r.checkpointer.keep(ctx, tree) // a merge makes objects that no ref holds yet
	return r, err
}

// keptCommit is the work to go on from, or "" if there is none or it has been collected.
func keptCommit(ctx context.Context, f *runstate.Feature, u *work.Unit) (string, error) {
	h := f.History(u)
	if h.Finished != nil {
		// Work that has landed once has lost its ref, and is not to land again by itself.
		if isKept, _ := f.Repo.IsAncestor(ctx, h.Finished.Commit, f.Dir.WorkRef(u.ID)); isKept {
			return h.Finished.Commit, nil
		}
	}
	if h.BuildOn == "" {
		return "", nil
	}
	return f.Repo.Resolve(ctx, h.BuildOn+"^{commit}")
}

// carry merges work onto a base. Where they conflict the base's file stands, so that no conflict marker can land.
func carry(ctx context.Context, repo *git.Repo, base, commit string) (tree string, conflicts []string, err error) {
	if tree, conflicts, err = repo.Merge(ctx, base, commit); err == nil {
		tree, err = repo.TakeFiles(ctx, tree, base, conflicts)
	}
	return tree, conflicts, err
}
