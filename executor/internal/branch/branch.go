// Package branch is a run's branch: what has landed on it, and the commits that land, revert and amend work.
package branch

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// Setup says whose branch it is.
type Setup struct {
	Repo    *git.Repo
	Plan    *work.Plan
	Journal *journal.Journal // what this machine knows, and the record is to pass on
	// Key is the feature's path from the repository's root, and Ticked the tasks that were done at its approval.
	Key    string
	Ticked []string
	// Revision is the user's history, which holds the work once the branch is merged and gone. Merged is the record there.
	Revision   string
	Merged     record.Record
	RecordPath string // from the repository's root
	Subject    string // the template for that of a task's commit
	// Pinned is a commit to take for the tip, or "". The branch then moves only in memory.
	Pinned string
}

// Branch is safe to read while one goroutine changes it.
type Branch struct {
	setup Setup
	name  string
	sign  func() bool
	now   atomic.Pointer[view]
}

// view is the branch at one moment. A change makes a new one.
type view struct {
	heads  heads
	tip    string // empty if the branch does not exist
	ledger ledger
	done   []*work.Unit // worked out from the ledger
}

// Open reads what has landed.
func Open(ctx context.Context, s Setup) (_ *Branch, err error) {
	b := &Branch{setup: s}
	b.now.Store(&view{})
	if run := s.Journal.Totals().Run; run != nil {
		b.name = run.Branch
	} else if b.name, err = chooseName(ctx, s); err != nil {
		return nil, err
	}
	b.sign = sync.OnceValue(func() bool { return s.Repo.Setting(context.WithoutCancel(ctx), "--bool", "commit.gpgSign") == "true" })
	return b, b.read(ctx)
}

func (b *Branch) read(ctx context.Context) error {
	s := b.setup
	h, tip, err := b.find(ctx)
	if err != nil {
		return err
	}
	history, own := tip, s.Merged
	if tip == "" {
		history, err = s.Repo.Resolve(ctx, s.Revision)
	} else {
		own, err = b.recordAt(ctx, tip)
	}
	if err != nil {
		return err
	}
	trailers, err := readLandings(ctx, s.Repo, history, s.Key)
	if err != nil {
		return err
	}
	b.set(newLedger(trailers, own, s.Merged))
	b.setTip(h, tip)
	return nil
}

func (b *Branch) find(ctx context.Context) (h heads, tip string, err error) {
	if b.setup.Pinned != "" {
		tip = cmp.Or(b.Tip(), b.setup.Pinned)
		return heads{local: tip}, tip, nil
	}
	if h, err = findHeads(ctx, b.setup.Repo, b.name); err == nil {
		tip, err = h.choose(ctx, b.setup)
	}
	return h, tip, err
}

func (b *Branch) recordAt(ctx context.Context, commit string) (record.Record, error) {
	blob, err := b.setup.Repo.Resolve(ctx, commit+":"+b.setup.RecordPath)
	if err != nil || blob == "" {
		return record.Record{}, err
	}
	data, err := b.setup.Repo.Read(ctx, blob)
	if err != nil {
		return record.Record{}, err
	}
	return record.Parse(b.name+":"+b.setup.RecordPath, data)
}

func (b *Branch) current() ledger { return b.now.Load().ledger }

func (b *Branch) set(l ledger) {
	next := *b.now.Load()
	next.ledger, next.done = l, slices.DeleteFunc(slices.Clone(b.setup.Plan.Units), func(u *work.Unit) bool {
		status, _ := progress(u, l.landed, b.setup.Ticked)
		return status != state.Done
	})
	b.now.Store(&next)
}

func (b *Branch) setTip(h heads, tip string) {
	next := *b.now.Load()
	next.heads, next.tip = h, tip
	b.now.Store(&next)
}

// Remote is the fetched branch that the tip is taken from, such as origin/NAME, or "" if it is the local one.
func (b *Branch) Remote() string {
	if now := b.now.Load(); now.tip != now.heads.local {
		return now.heads.remoteName
	}
	return ""
}

// IsMergeable reports whether the branch holds finished work that the user's history lacks.
func (b *Branch) IsMergeable(ctx context.Context) bool {
	if b.Tip() == "" || len(b.Done()) == 0 || b.current().isIn(b.setup.Merged) {
		return false
	}
	isMerged, err := b.setup.Repo.IsAncestor(ctx, b.Tip(), "HEAD")
	return err == nil && !isMerged
}

// IsTickedByHand reports whether a person has ticked a unit's boxes since the approval, with no work of it on record.
func (b *Branch) IsTickedByHand(u *work.Unit) bool {
	return !b.IsDone(u) && !slices.ContainsFunc(u.Tasks, func(t *spec.Task) bool {
		_, isKnown := b.current().landed[t.ID]
		return isKnown || !t.Done
	})
}

// Name is the branch's, or the one that it would be given.
func (b *Branch) Name() string { return b.name }

// Tip is empty if the branch does not exist.
func (b *Branch) Tip() string { return b.now.Load().tip }

// Commits hold a unit's work that is on the branch, newest first.
func (b *Branch) Commits(u *work.Unit) []string { return b.current().landed[u.ID].commits }

// Progress is Done, Stale or Todo.
func (b *Branch) Progress(u *work.Unit) (state.State, result.Evidence) {
	return progress(u, b.current().landed, b.setup.Ticked)
}

// IsDone reports whether a unit has landed as it is now, or was ticked at the approval.
func (b *Branch) IsDone(u *work.Unit) bool {
	status, _ := b.Progress(u)
	return status == state.Done
}

// Done lists the units that are done, in run order. The caller must not change it.
func (b *Branch) Done() []*work.Unit { return b.now.Load().done }

func progress(u *work.Unit, landed map[string]landing, ticked []string) (state.State, result.Evidence) {
	status, evidence := state.Done, result.Independent
	for i, t := range u.Tasks {
		switch l, known := landed[t.ID]; {
		case known && !l.undone && l.Hash != u.TaskHashes[i]:
			return state.Stale, result.NoEvidence
		case known && !l.undone:
			evidence = result.Weakest(evidence, l.Evidence)
		case !known && slices.Contains(ticked, t.ID):
			evidence = result.NoEvidence
		default:
			status, evidence = state.Todo, result.NoEvidence
		}
	}
	return status, evidence
}

// checkMovable returns an error if the user has the branch checked out.
func (b *Branch) checkMovable(ctx context.Context) error {
	isOut, err := b.setup.Repo.IsCheckedOut(ctx, b.Name())
	if err != nil || !isOut || b.setup.Pinned != "" {
		return err
	}
	return CheckedOut(b.Name())
}

// CheckedOut is the refusal to pull a checkout from under its user.
func CheckedOut(name string) error {
	return fault.New("the branch "+name+" is checked out, so the run cannot move it",
		"switch to another branch, and run the command again").WithKind(fault.Waiting)
}

// CheckCanLand sees that the branch may move, and tries the committer's identity and signing.
func (b *Branch) CheckCanLand(ctx context.Context) error {
	if err := b.checkMovable(ctx); err != nil {
		return err
	}
	if _, err := b.setup.Repo.Commit(ctx, b.Tip()+"^{tree}", "Try the committer's identity and signing\n", b.sign(), b.Tip()); err != nil {
		return fault.New("commits cannot be made here: "+err.Error(), "check user.name, user.email and your signing setup with `git commit`")
	}
	return nil
}

// Move is a compare-and-swap. From is empty to create the branch.
func (b *Branch) Move(ctx context.Context, from, to string) error {
	if err := b.checkMovable(ctx); err != nil {
		return err
	}
	if b.Remote() != "" && from == b.Tip() { // the local branch catches up
		from = b.now.Load().heads.local
	}
	if b.setup.Pinned == "" {
		if err := b.setup.Repo.Swap(ctx, "refs/heads/"+b.Name(), from, to); err != nil {
			return err
		}
	}
	b.setTip(heads{local: to}, to)
	return nil
}
