package executor

import (
	"cmp"
	"context"
	"crypto/rand"
	"path/filepath"
	"reflect"
	"slices"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/proc/sandbox"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
)

// CheckOptions steer [Check].
type CheckOptions struct {
	// Base is a commit on which the checks and witnesses must be red, or "".
	Base string
	// Sandbox and Trust are as in [Options].
	Sandbox bool
	Trust   func(commands []string) (bool, error)
}

// FeatureCheck is whether a feature is still what was approved and built.
type FeatureCheck struct {
	Path string `json:"path"`
	// Approval is "current", "stale" or "missing".
	Approval string           `json:"approval"`
	Criteria []CriterionCheck `json:"criteria"`
}

// CriterionCheck is one criterion, where it stands in the spec, and why it does not hold if it does not.
type CriterionCheck struct {
	ID     string      `json:"id"`
	Result CheckResult `json:"result"`
	Said   string      `json:"said"`
	File   string      `json:"file"`
	Line   int         `json:"line"`
	Reason string      `json:"reason,omitempty"`
}

// CheckResult is what [Check] saw of a criterion.
type CheckResult string

// The results.
const (
	Holds    CheckResult = "holds"
	Broken   CheckResult = "broken"
	Unproved CheckResult = "unproved" // it is not built yet, or nothing was seen to test it
)

// Check runs the checks and witnesses of finished tasks on a copy of the working tree, each command once. With no
// paths it takes every feature that has a lock in the current folder's repository. It calls no agent.
func Check(ctx context.Context, paths []string, opts CheckOptions) ([]FeatureCheck, error) {
	repo, err := git.Open(ctx, source.ExistingFolder(append(slices.Clone(paths), ".")[0]))
	if err == nil && len(paths) == 0 {
		paths, err = approval.LockedFeatures(ctx, repo)
	}
	if err != nil {
		return nil, err
	}
	c := checker{repo: repo, isConfined: opts.Sandbox}
	if opts.Base != "" {
		if c.base, err = repo.Resolve(ctx, opts.Base+"^{commit}"); c.base == "" {
			return nil, &fault.Error{Cause: "--base names no commit here: " + opts.Base, Hint: "fetch it first; a shallow clone may lack it", Err: err}
		}
	}
	var all []*claims
	for _, path := range paths {
		found, err := readClaims(ctx, repo, path, c.base)
		if err == nil && len(found.commands(false)) > 0 {
			err = checkTrusted(found.source, opts.Trust)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	if err := c.test(ctx, all); err != nil {
		return nil, err
	}
	results := []FeatureCheck{}
	for _, found := range all {
		results = append(results, found.result())
	}
	return results, nil
}

// checker runs commands on the working tree, and on the base with the working tree's tests.
type checker struct {
	repo             *git.Repo
	base, head, tree string
	isConfined       bool
}

// test gives the features whose locks ask for the same setup one workspace, and one run of each command.
func (c checker) test(ctx context.Context, all []*claims) (err error) {
	all = slices.DeleteFunc(slices.Clone(all), func(f *claims) bool { return len(f.commands(false)) == 0 })
	if len(all) == 0 {
		return nil
	}
	if c.head, err = c.repo.Resolve(ctx, "HEAD"); c.head == "" {
		return cmp.Or[error](err, fault.New("there is no commit to check out", "commit your files"))
	}
	if c.tree, err = c.repo.WorkingTree(ctx, c.head); err != nil {
		return err
	}
	for len(all) > 0 {
		var alike, others []*claims
		for _, f := range all {
			if reflect.DeepEqual(f.setup(), all[0].setup()) {
				alike = append(alike, f)
			} else {
				others = append(others, f)
			}
		}
		if err := c.testAlike(ctx, alike); err != nil {
			return err
		}
		all = others
	}
	return nil
}

func (c checker) testAlike(ctx context.Context, features []*claims) (err error) {
	settings, pinned := *features[0].source.Config, features[0].setup()
	settings.Setup, settings.Build, settings.Copy = pinned.Setup, pinned.Build, pinned.Copy
	// What the repository's config has come to allow since is not approved.
	settings.Sandbox.Writable = slices.DeleteFunc(slices.Clone(settings.Sandbox.Writable), func(path string) bool {
		return slices.Contains(settings.RepositoryWritable, path) && !slices.Contains(pinned.Writable, path)
	})
	box, err := settings.OpenSandbox(ctx, c.isConfined, c.repo.CommonDir)
	if err != nil {
		return err
	}
	g, remove := c.gate(ctx, &settings, box)
	defer remove()
	var now, onBase []string
	for _, f := range features {
		now, onBase = append(now, f.commands(false)...), append(onBase, f.commands(true)...)
	}
	runs, err := runAll(ctx, g, c.head, c.tree, now)
	if err != nil {
		return err
	}
	var old map[string]gate.Check
	if len(onBase) > 0 {
		tree, err := g.TestsOver(ctx, c.base, c.tree)
		if err != nil {
			return err
		}
		if old, err = runAll(ctx, g, c.base, tree, onBase); err != nil {
			return err
		}
	}
	for _, f := range features {
		f.runs, f.onBase = runs, old
	}
	return nil
}

func (c checker) gate(ctx context.Context, settings *config.Config, box *sandbox.Sandbox) (g gate.Gate, remove func()) {
	policy := workspace.Policy{Config: settings, IsManifest: func(string) bool { return true }, Owner: rand.Text(), Sandbox: box}
	policy.Branch, _ = c.repo.Branch(ctx) // a workspace does without one
	w := workspace.Manage(c.repo, filepath.Join(userdirs.Cache(), "work", policy.Owner[:10]), policy)
	return gate.Gate{Repo: c.repo, Workspace: w, Timeout: settings.Run.CheckTimeout}, func() { _ = workspace.Remove(w.Home()) }
}
