// Package check tests whether finished work still holds.
package check

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
)

// Options steer [Run].
type Options struct {
	// Base is a commit on which the checks and witnesses must be red, or "".
	Base string
	// These are as for a run.
	Sandbox, NoSandbox bool
	Trust              func(commands []string) (bool, error)
}

// Feature is whether a feature is still what was approved and built.
type Feature struct {
	Path string `json:"path"`
	// Approval is "current", "stale" or "missing".
	Approval string      `json:"approval"`
	Criteria []Criterion `json:"criteria"`
}

// Criterion is one criterion, where it stands in the spec, and why it does not hold if it does not.
type Criterion struct {
	ID     string `json:"id"`
	Result Result `json:"result"`
	Said   string `json:"said"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason,omitempty"`
}

// Result is what [Run] saw of a criterion.
type Result string

// The results.
const (
	Holds    Result = "holds"
	Broken   Result = "broken"
	Unproved Result = "unproved" // it is not built yet, or nothing was seen to test it
)

// Run is executor.Check.
func Run(ctx context.Context, paths []string, opts Options) ([]Feature, error) {
	repo, err := git.Open(ctx, source.ExistingFolder(append(slices.Clone(paths), ".")[0]))
	if err == nil && len(paths) == 0 {
		paths, err = approval.LockedFeatures(ctx, repo)
	}
	if err != nil {
		return nil, err
	}
	c := checker{repo: repo, opts: opts}
	if opts.Base != "" {
		if c.base, err = repo.Resolve(ctx, opts.Base+"^{commit}"); c.base == "" {
			return nil, &fault.Error{Cause: "--base names no commit here: " + opts.Base, Hint: "fetch it first; a shallow clone may lack it", Err: err}
		}
	}
	var all []*claims
	for _, path := range paths {
		found, err := readClaims(ctx, repo, path, c.base)
		if err == nil && len(found.commands(false)) > 0 {
			err = runstate.CheckTrusted(found.source, opts.Trust)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	for _, f := range all {
		for _, later := range all {
			f.supersede(later)
		}
	}
	if err := c.test(ctx, all); err != nil {
		return nil, err
	}
	return each.Of(all, (*claims).result), nil
}

// checker runs commands on the working tree, and on the base with the working tree's tests.
type checker struct {
	repo             *git.Repo
	base, head, tree string
	opts             Options
}

// test gives the features whose locks ask for the same setup one workspace, and one run of each command.
func (c checker) test(ctx context.Context, all []*claims) (err error) {
	all = slices.DeleteFunc(slices.Clone(all), func(f *claims) bool { return len(f.commands(false)) == 0 })
	if len(all) == 0 {
		return nil
	}
	if c.head, c.tree, err = c.repo.WorkingTree(ctx); err != nil || c.head == "" {
		return cmp.Or[error](err, fault.New("there is no commit to check out", "commit your files"))
	}
	for len(all) > 0 {
		setup := all[0].setup()
		isAlike := func(f *claims) bool { return reflect.DeepEqual(f.setup(), setup) }
		if err := c.testAlike(ctx, slices.DeleteFunc(slices.Clone(all), func(f *claims) bool { return !isAlike(f) })); err != nil {
			return err
		}
		all = slices.DeleteFunc(all, isAlike)
	}
	return nil
}

func (c checker) testAlike(ctx context.Context, features []*claims) (err error) {
	settings, pinned := *features[0].source.Config, features[0].setup()
	settings.Setup, settings.Build, settings.Services, settings.Copy = pinned.Setup, pinned.Build, pinned.Services, pinned.Copy
	box, err := workspace.OpenSandbox(ctx, settings.Approved(pinned.Writable).WithSandbox(c.opts.Sandbox, c.opts.NoSandbox), c.repo.CommonDir)
	if err != nil {
		return err
	}
	scratch := workspace.NewScratch()
	defer scratch.Remove()
	policy := workspace.Policy{Config: &settings, IsManifest: func(string) bool { return true }, Owner: scratch.Owner, Sandbox: box}
	policy.Secrets = workspace.FindSecrets(ctx, c.repo, settings.Copy)
	policy.Branch, _ = c.repo.Branch(ctx) // a workspace does without one
	g := gate.New(c.repo, &settings, workspace.Manage(c.repo, scratch.Dir, policy))
	var now, onBase []string
	for _, f := range features {
		now, onBase = append(now, f.commands(false)...), append(onBase, f.commands(true)...)
	}
	runs, err := g.Run(ctx, c.head, c.tree, now...)
	if err != nil {
		return err
	}
	var old map[string]gate.Check
	if len(onBase) > 0 {
		tree, err := g.TestsOver(ctx, c.base, c.tree)
		if err != nil {
			return err
		}
		if old, err = g.Run(ctx, c.base, tree, onBase...); err != nil {
			return err
		}
	}
	files, err := c.repo.Files(ctx, c.tree)
	for _, f := range features {
		f.runs, f.onBase = runs, old
		for _, l := range f.lines { // a runner that names nothing passes just as well without its test
			l.witnesses = slices.DeleteFunc(l.witnesses, func(w result.Witness) bool { return w.Name == w.Command && w.File != "" && !files[w.File].Exists() })
		}
	}
	return err
}
