package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"example.com/specvise/cmd/specvise/internal/setup"
	"example.com/specvise/executor"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

const (
	featureFolder = "specs/replay"
	specText      = "---\nspecvise: 1\n---\n# Replay\n\n## Requirements\n- **R1** The project shall have this change: %s\n"
	tasksText     = "- [ ] **T1** %s\n  - Covers: R1\n"
)

// result is what came of one commit.
type result struct {
	status    executor.State
	evidence  executor.Evidence
	onOldCode outcome
	note      string
}

func replay(ctx context.Context, o options, name string) (r result, _ error) {
	dir, err := os.MkdirTemp("", "specvise-replay")
	if err != nil {
		return r, fault.File(os.TempDir(), err)
	}
	if o.keep {
		fmt.Fprintf(os.Stderr, "%s is in %s\n", name, dir)
	} else {
		defer os.RemoveAll(dir)
	}
	// The approval is not to be left among the user's own.
	if err := os.Setenv("XDG_STATE_HOME", filepath.Join(dir, "state")); err != nil {
		return r, err
	}
	repo, err := clone(ctx, o.repository, filepath.Join(dir, "run"))
	if err != nil {
		return r, err
	}
	c, err := readCommit(ctx, repo, name)
	if err != nil {
		return r, err
	}
	if _, err := repo.Run(ctx, "checkout", "--quiet", "-B", "replay", c.parent); err != nil {
		return r, err
	}
	settings, err := writeConfig(ctx, repo.Root, o.config)
	if err != nil {
		return r, err
	}
	control, err := clone(ctx, o.repository, filepath.Join(dir, "control"))
	if err != nil {
		return r, err
	}
	if r.onOldCode, err = tryOnOldCode(ctx, control, c, settings); err != nil {
		return r, err
	}
	task, err := runTask(ctx, repo, c, dir)
	r.status, r.evidence, r.note = task.Status, task.Evidence, task.Reason
	if r.note == "" && len(task.Warnings) > 0 {
		r.note = task.Warnings[0]
	}
	return r, err
}

// writeConfig copies a given config, or else writes what `specvise init` does.
func writeConfig(ctx context.Context, root, given string) (*config.Config, error) {
	if given != "" {
		content, err := os.ReadFile(given)
		if err != nil {
			return nil, fault.File(given, err)
		}
		if err := atomicfile.Save(filepath.Join(root, config.FileName), content); err != nil {
			return nil, err
		}
	}
	if _, err := setup.WriteConfig(ctx, root); err != nil {
		return nil, err
	}
	return config.Load(root)
}

// runTask runs a commit as a task, in a checkout of its parent. The agent's files go into scratch.
func runTask(ctx context.Context, repo *git.Repo, c commit, scratch string) (task executor.TaskReport, _ error) {
	feature := filepath.Join(repo.Root, featureFolder)
	if err := approveFeature(ctx, repo, feature, c.subject); err != nil {
		return task, err
	}
	agent, err := writeAgent(ctx, repo, c, scratch)
	if err != nil {
		return task, err
	}
	if _, err := executor.Run(ctx, feature, executor.Options{AgentCommand: agent, Attempts: 1, Reviews: []string{"spec"}}); err != nil {
		return task, err
	}
	report, err := executor.ReadReport(ctx, feature)
	if err != nil {
		return task, err
	}
	return report.Tasks[0], nil
}

// approveFeature writes a feature of one requirement and one task, and commits it with its lock and the config.
func approveFeature(ctx context.Context, repo *git.Repo, dir, subject string) error {
	for name, text := range map[string]string{"spec.md": specText, "tasks.md": tasksText} {
		if err := atomicfile.Save(filepath.Join(dir, name), fmt.Appendf(nil, text, subject)); err != nil {
			return err
		}
	}
	feature, err := spec.Load(dir)
	if err != nil {
		return err
	}
	review, err := planner.NewReview(ctx, feature, planner.ReviewOptions{})
	if err != nil {
		return err
	}
	if _, err := review.Approve(ctx, planner.Decision{Override: "a commit's subject is all the spec there is"}); err != nil {
		return err
	}
	if _, err := repo.Run(ctx, "add", "--force", "--", featureFolder, config.FileName); err != nil {
		return err
	}
	_, err = repo.Run(ctx, "commit", "--quiet", "--message=Approve the replay")
	return err
}
