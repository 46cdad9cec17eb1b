package run

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/internal/repo/workspace"
	"example.com/specvise/internal/text/secret"
)

// ProveOptions steer [Prove]. Of the embedded options it takes the agent, the sandbox, Trust and Progress.
type ProveOptions struct {
	Options
	// Base is what the branch is compared with, from where the two parted. It is the default branch if empty.
	Base string
	// Intent stands in for a spec.
	Intent string
}

// proof is one look at a working tree. All that it writes is in its scratch folder, git's objects too.
type proof struct {
	repo       *git.Repo
	scratch    workspace.Scratch
	source     *source.Bundle
	files      approval.Files
	secrets    secret.Set
	base, tree string
	head       string // a commit of the tree
	warnings   []string
}

// Prove is that of package executor.
func Prove(ctx context.Context, path string, opts ProveOptions) (*report.Report, error) {
	repo, err := git.Open(ctx, source.ExistingFolder(cmp.Or(path, ".")))
	if err != nil {
		return nil, err
	}
	p := proof{scratch: workspace.NewScratch()}
	defer p.scratch.Remove()
	if p.repo, err = repo.With("GIT_AUTHOR_NAME=specvise", "GIT_AUTHOR_EMAIL=specvise@invalid", "GIT_COMMITTER_NAME=specvise", "GIT_COMMITTER_EMAIL=specvise@invalid").
		Apart(filepath.Join(p.scratch.Dir, "objects")); err != nil {
		return nil, err
	}
	if err := p.read(ctx, path, opts); err != nil {
		return nil, err
	}
	if err := runstate.CheckCommandsTrusted(p.source, opts.Trust); err != nil {
		return nil, err
	}
	return p.judge(ctx, opts.Options)
}

// read finds the work and its spec. The spec and the config are no part of the work, so the base gets them too.
func (p *proof) read(ctx context.Context, path string, opts ProveOptions) error {
	fork, err := p.repo.ForkPoint(ctx, opts.Base)
	if err != nil {
		return err
	}
	if _, p.tree, err = p.repo.WorkingTree(ctx); err != nil {
		return err
	}
	changes, err := p.repo.Changes(ctx, fork, p.tree)
	if err != nil {
		return err
	}
	if p.source, err = source.ForChanges(p.repo.Root, path, opts.Intent, changes); err != nil {
		return err
	}
	key, _ := p.repo.Relative(p.source.Feature.Path) // FilesOf objects to one outside
	if p.files, err = approval.FilesOf(p.repo, p.source.Feature, key); err != nil {
		return err
	}
	own := slices.DeleteFunc(git.Paths(changes), func(path string) bool { return !p.files.Has(p.repo.Root, path) })
	if len(own) == len(changes) {
		return fault.New("there is no work to prove: but for the spec, the working tree is as it was at "+fork[:8], "pass --base with the commit from before the work")
	}
	p.secrets = workspace.FindSecrets(ctx, p.repo, p.source.Config.Copy)
	if p.base, err = p.repo.TakeFiles(ctx, fork+"^{tree}", p.tree, own); err == nil {
		p.base, err = p.repo.Commit(ctx, p.base, "The base\n", false, fork)
	}
	if err != nil {
		return err
	}
	tidy, err := workspace.Work{Tree: p.tree}.Tidy(ctx, p.repo, p.base, nil, p.secrets)
	p.tree, p.warnings = tidy.Tree, slices.DeleteFunc(append(tidy.LeftOut, tidy.Problem), func(w string) bool { return w == "" })
	if err == nil {
		p.head, err = p.repo.Commit(ctx, p.tree, "The work\n", false, p.base)
	}
	return err
}

func (p *proof) judge(ctx context.Context, opts Options) (*report.Report, error) {
	c, plan := p.source.Config, work.Whole(p.source.Feature)
	u, dir := plan.Units[0], rundir.Dir(filepath.Join(p.scratch.Dir, "run"))
	if len(u.Due) == 0 {
		return nil, fault.At(plan.Feature.Path, 0, "the spec says nothing to prove", "name another, or pass --intent TEXT")
	}
	say := func(e progress.Update) {
		if opts.Progress != nil {
			opts.Progress(Event{Task: e.Task, Step: e.Step, Text: e.Text, Total: 1})
		}
	}
	opts.AttemptTimeout = c.Run.AttemptTimeout
	calls, _ := journal.Open(dir.Journal()) // there is none yet
	agents := &agentPool{config: c, opts: &opts, journal: calls, dir: dir, report: say, spent: func() record.Spent { return record.Spent{} }}
	if err := agents.choose([]agent.Role{agent.SpecReview}, false); err != nil {
		return nil, err
	}
	box, err := workspace.OpenSandbox(ctx, c.WithSandbox(opts.Sandbox, opts.NoSandbox), p.repo.CommonDir)
	if err != nil {
		return nil, err
	}
	// Setup must work on the finished tree. The base may be from before there was a project.
	policy := workspace.Policy{Config: c, IsManifest: toolchain.IsSetting, Approved: p.head, Owner: p.scratch.Owner, Sandbox: box, Secrets: p.secrets}
	checks := workspace.Manage(p.repo, filepath.Join(p.scratch.Dir, "gate"), policy)
	defer checks.Close()
	policy.Config = nil // a reviewer only reads
	runner := attempt.Runner{
		Repo: p.repo, Plan: plan, Agents: agents.forCall, Report: say, Workspace: workspace.Manage(p.repo, filepath.Join(p.scratch.Dir, "agent"), policy),
		Gate:        gate.New(p.repo, c, checks),
		Established: func(result.Baseline) error { return nil },
	}
	keeps := distinct.Append(slices.Clone(c.Keep), u.Keeps...)
	job := attempt.Job{
		Unit: u, Number: 1, Base: p.base, Tree: p.tree, Approved: gate.Approved{Commit: p.base, Free: u.Unlock}, ApprovedFiles: p.files,
		Keeps: func([]string) []string { return keeps }, Window: opts.windowOf(c, agent.SpecReview),
		Briefing: brief.Briefing{Suites: suitesAmong(keeps), Documents: documentsOf(p.source)},
	}
	if agents.has(agent.SpecReview) {
		job.Reviews = []agent.Role{agent.SpecReview}
	} else {
		p.warnings = append(p.warnings, "no agent was named, so nobody ruled on the criteria or tried to break them; pass --agent NAME")
	}
	if len(keeps) == 0 {
		p.warnings = append(p.warnings, "there is no test command, so no test was run; list yours under `keep` in "+config.FileName)
	}
	o, witnesses, err := runner.Prove(ctx, job)
	if err != nil {
		return nil, err
	}
	o.Result.Warnings = append(p.warnings, o.Result.Warnings...)
	branch, _ := p.repo.Branch(ctx) // only for the heading
	return report.OfBranch(plan, cmp.Or(branch, "HEAD"), o.Result, o.Findings, witnesses, calls), nil
}
