// Package branch is a run's branch: what has landed on it, and the commits that land, revert and amend work.
package branch

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/state"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/work"
)

// Setup says whose branch it is.
type Setup struct {
	Repo *git.Repo
	Plan *work.Plan
	// Key is the feature's path from the repository's root, and Ticked the tasks that were done at its approval.
	Key    string
	Ticked []string
	// Name is empty before the first run.
	Name string
	// Revision is the user's history, which holds the work once the branch is merged and gone.
	Revision string
}

// Branch is safe to read while one goroutine changes it.
type Branch struct {
	setup Setup
	sign  func() bool

	mu     sync.Mutex
	tip    string // empty if the branch does not exist
	landed map[string]landing
	done   []*work.Unit // worked out from landed when needed
}

// Open reads what has landed.
func Open(ctx context.Context, s Setup) (_ *Branch, err error) {
	if s.Name == "" {
		if s.Name, err = chooseName(ctx, s); err != nil {
			return nil, err
		}
	}
	b := &Branch{setup: s}
	b.sign = sync.OnceValue(func() bool { return s.Repo.Setting(context.WithoutCancel(ctx), "--bool", "commit.gpgSign") == "true" })
	return b, b.read(ctx)
}

func chooseName(ctx context.Context, s Setup) (string, error) {
	name := "specvise/" + git.SafeName(s.Plan.Feature.Name())
	// Git cannot have a branch and a folder of branches of one name.
	if blocker, err := s.Repo.Resolve(ctx, "refs/heads/specvise"); err != nil || blocker != "" {
		name = strings.Replace(name, "/", "-", 1)
	}
	for n, candidate := 2, name; ; n++ {
		tip, err := s.Repo.Resolve(ctx, "refs/heads/"+candidate)
		if err != nil || tip == "" {
			return candidate, err
		}
		// A branch that ends in this feature's work is a run that was begun in another clone.
		message, err := s.Repo.Run(ctx, "log", "-1", "--format=%B", tip)
		if err != nil || strings.Contains(message, "\n"+featureLine(s.Key)) {
			return candidate, err
		}
		candidate = fmt.Sprintf("%s-%d", name, n)
	}
}

func (b *Branch) read(ctx context.Context) error {
	tip, err := b.setup.Repo.Resolve(ctx, "refs/heads/"+b.Name())
	history := tip
	if err == nil && tip == "" {
		history, err = b.setup.Repo.Resolve(ctx, b.setup.Revision)
	}
	if err != nil {
		return err
	}
	landed, err := readLandings(ctx, b.setup.Repo, history, b.setup.Key)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tip, b.landed, b.done = tip, landed, nil
	return nil
}

// Name is the branch's, or the one that it would be given.
func (b *Branch) Name() string { return b.setup.Name }

// Tip is empty if the branch does not exist.
func (b *Branch) Tip() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.tip
}

// Commits hold a unit's work that is on the branch, newest first.
func (b *Branch) Commits(u *work.Unit) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.landed[u.ID].commits
}

// Progress is Done, Stale or Todo.
func (b *Branch) Progress(u *work.Unit) (state.State, result.Evidence) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return progress(u, b.landed, b.setup.Ticked)
}

// IsDone reports whether a unit has landed as it is now, or was ticked at the approval.
func (b *Branch) IsDone(u *work.Unit) bool {
	status, _ := b.Progress(u)
	return status == state.Done
}

// Done lists the units that are done, in run order. The caller must not change it.
func (b *Branch) Done() []*work.Unit {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.done == nil {
		b.done = []*work.Unit{}
		for _, u := range b.setup.Plan.Units {
			if status, _ := progress(u, b.landed, b.setup.Ticked); status == state.Done {
				b.done = append(b.done, u)
			}
		}
	}
	return b.done
}

func progress(u *work.Unit, landed map[string]landing, ticked []string) (state.State, result.Evidence) {
	status, evidence := state.Done, result.Independent
	for i, t := range u.Tasks {
		switch l, known := landed[t.ID]; {
		case known && !l.undone && l.hash != u.TaskHashes[i]:
			return state.Stale, result.NoEvidence
		case known && !l.undone:
			evidence = result.Weakest(evidence, l.evidence)
		case !known && slices.Contains(ticked, t.ID):
			evidence = result.NoEvidence
		default:
			status, evidence = state.Todo, result.NoEvidence
		}
	}
	return status, evidence
}

// CheckMovable returns an error if the user has the branch checked out.
func (b *Branch) CheckMovable(ctx context.Context) error {
	isOut, err := b.setup.Repo.IsCheckedOut(ctx, b.Name())
	if err != nil || !isOut {
		return err
	}
	return CheckedOut(b.Name())
}

// CheckedOut is the refusal to pull a checkout from under its user.
func CheckedOut(name string) error {
	return fault.New("the branch "+name+" is checked out, so the run cannot move it",
		"switch to another branch, and run the command again").WithKind(fault.Waiting)
}

// CheckCanCommit tries the committer's identity and signing.
func (b *Branch) CheckCanCommit(ctx context.Context) error {
	if _, err := b.setup.Repo.Commit(ctx, b.Tip()+"^{tree}", "Try the committer's identity and signing\n", b.sign(), b.Tip()); err != nil {
		return fault.New("commits cannot be made here: "+err.Error(), "check user.name, user.email and your signing setup with `git commit`")
	}
	return nil
}

// Move is a compare-and-swap. From is empty to create the branch.
func (b *Branch) Move(ctx context.Context, from, to string) error {
	if err := b.CheckMovable(ctx); err != nil {
		return err
	}
	if err := b.setup.Repo.Swap(ctx, "refs/heads/"+b.Name(), from, to); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tip = to
	return nil
}
