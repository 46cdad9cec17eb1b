package run

import (
	"context"

	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
)

// saveUncommitted keeps the user's own work where nothing guards their checkout. No usual push takes the ref, and its log has earlier saves.
func saveUncommitted(ctx context.Context, f *runstate.Feature, say progress.Func) error {
	const ref = "refs/specvise-saved"
	if dirty, err := f.Repo.Run(ctx, "status", "--porcelain", "--untracked-files=normal"); err != nil || dirty == "" {
		return err
	}
	head, tree, err := f.Repo.WorkingTree(ctx)
	if err != nil {
		return err
	}
	saved, err := workspace.Work{Tree: tree}.Tidy(ctx, f.Repo, head, nil, f.Secrets())
	if err != nil {
		return err
	}
	commit, err := f.Repo.Commit(ctx, saved.Tree, "Uncommitted work, before a run of "+git.OneLine(f.Key)+"\n", false, head)
	if err == nil {
		_, err = f.Repo.Run(ctx, "update-ref", "--create-reflog", ref, commit)
		say.Say("", progress.Prepare, "nothing keeps agents out of your checkout here, so your uncommitted work is saved; to get a file back: git restore --source="+commit[:12]+" -- FILE")
	}
	return err
}
