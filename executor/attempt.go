package executor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"syscall"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

type implementReply struct {
	Summary   string   `json:"summary"`
	Decisions []string `json:"decisions"`
	Questions []string `json:"questions"`
	Blocked   string   `json:"blocked"`
}

// attempt is one try at one unit.
type attempt struct {
	*run
	*desk
	unit   *work.Unit
	number int
	base   string // the tip when it began
	from   string // the base with the oracle's tests
	tree   string
	result journal.Result
	proofs map[string]gate.Proof // by check
	byHand bool                  // a person did the work, so a refusal costs nothing
	// refusal is set by the stage that ends the attempt without a pass.
	refusal *journal.Event
}

// work takes a unit one step on: it lands what has passed, gives up on it, or makes one attempt.
func (r *run) work(ctx context.Context, d *desk, u *work.Unit) error {
	h := r.history(u)
	if err := r.pin(ctx); err != nil {
		return err
	}
	if landed, err := r.finishLanding(ctx, u, h.Landing); err != nil || landed {
		return err
	}
	if h.Accepted {
		d.gate.Log = io.Discard
		return r.landAccepted(ctx, d, u)
	}
	if h.Failures >= r.opts.Attempts || h.Failures > 0 && u.Kind == spec.VerifyTask {
		r.reportf(u.ID, StepFailed, "failed; attempts: %d", h.Failures)
		return r.record(u, journal.Event{Type: journal.Failed})
	}
	if err := r.checkCaps(); err != nil {
		return err
	}
	if u.Kind == spec.VerifyTask {
		return r.newAttempt(d, u).make(ctx, (*attempt).verifyOnly)
	}
	return r.newAttempt(d, u).make(ctx, (*attempt).takeRed, (*attempt).consultOracle, (*attempt).implement, (*attempt).pass, (*attempt).review)
}

func (r *run) newAttempt(d *desk, u *work.Unit) *attempt {
	tip := r.currentTip()
	return &attempt{run: r, desk: d, unit: u, number: r.history(u).Attempts + 1, base: tip, from: tip, result: journal.Result{Evidence: string(NoEvidence)}}
}

// make goes through the stages, cheapest first, until one refuses, and records how it ended.
func (a *attempt) make(ctx context.Context, stages ...func(*attempt, context.Context) error) error {
	err := a.record(a.unit, journal.Event{Type: journal.Started, Attempt: a.number, Dir: a.desk.agents.Home(), Commit: a.base})
	if err != nil {
		return err
	}
	log, err := a.openLog(a.unit.ID, a.number, "checks")
	if err != nil {
		return err
	}
	defer log.Close()
	a.gate.Log = log
	for _, stage := range append(stages, (*attempt).deliver) {
		if err := stage(a, ctx); err != nil {
			return a.interrupted(ctx, err)
		}
		if a.refusal != nil {
			return a.refused(ctx)
		}
	}
	return nil
}

// refuse ends the attempt at a stage. Work that is worth building on is kept for the next.
func (a *attempt) refuse(stage string, keep bool, findings ...string) {
	a.refusal = &journal.Event{Type: journal.Rejected, Stage: stage, Findings: findings}
	if keep {
		a.refusal.Commit = a.tree
	}
}

func (a *attempt) refused(ctx context.Context) error {
	e := *a.refusal
	if a.byHand {
		return a.record(a.unit, journal.Event{Type: journal.Interrupted, Findings: e.Findings})
	}
	if a.tree != "" {
		commit, err := a.keepWork(ctx)
		if err != nil {
			return err
		}
		if e.Commit != "" {
			e.Commit = commit
		}
	}
	step := StepWaiting
	if e.Type == journal.Rejected {
		step, e.Result = StepRefused, &a.result
	}
	a.reportf(a.unit.ID, step, "%s", strings.Join(append(e.Findings, e.Text)[:max(len(e.Findings), 1)], "\n"))
	if err := a.record(a.unit, e); err != nil {
		return err
	}
	return a.diagnose(a.unit)
}

// keepWork commits the attempt's tree under a ref of its own, off the branch.
func (a *attempt) keepWork(ctx context.Context) (string, error) {
	commit, err := a.repo.Commit(ctx, a.tree, oneLine(fmt.Sprintf("%s, attempt %d: %s", a.unit.ID, a.number, a.unit.Title))+"\n", false, a.base)
	if err == nil {
		_, err = a.repo.Run(ctx, "update-ref", a.workRef(a.unit), commit)
	}
	return commit, err
}

// interrupted ends an attempt at no cost, and passes the cause on.
func (a *attempt) interrupted(ctx context.Context, cause error) error {
	if a.history(a.unit).Active != nil {
		// If this cannot be written either, the next run finds the attempt unfinished and does the same.
		_ = a.record(a.unit, journal.Event{Type: journal.Interrupted, Text: a.describeLeft(context.WithoutCancel(ctx), a.desk.agents.Home(), a.base)})
	}
	return cause
}

func (a *attempt) implement(ctx context.Context) error {
	start, err := a.carriedOver(ctx, a.history(a.unit).Work)
	if err != nil {
		return err
	}
	b, err := a.briefFor(ctx, a.unit, start, start != a.from, a.windowOf(a.opts))
	if err != nil {
		return err
	}
	if b.TooLarge != "" {
		a.refusal = &journal.Event{Type: journal.Asked, Text: b.TooLarge}
		return nil
	}
	if len(b.Trimmed) > 0 {
		a.reportf(a.unit.ID, StepWarning, "to fit the context budget, the brief leaves out or shortens: %s", strings.Join(b.Trimmed, ", "))
	}
	a.report(Event{Task: a.unit.ID, Step: StepImplement, Text: fmt.Sprintf("%s (attempt %d)", a.unit.Title, a.number), Context: b.Tokens, Budget: b.Budget})
	room := a.desk.agents
	if err := room.checkout(ctx, a.base, start); err != nil {
		return err
	}
	reply, failure, err := ask[implementReply](ctx, a.run, call{
		role: agent.Implement, task: a.unit.ID, attempt: a.number, room: room, brief: b.Text, estimate: b.Tokens, named: b.named,
	})
	if err != nil {
		return err
	}
	if a.tree, err = a.snapshot(ctx); err != nil || a.refusal != nil {
		return err
	}
	a.result.Summary, a.result.Decisions = sentence.Shorten(reply.Summary, 2000), bounded(reply.Decisions)
	questions := bounded(append(reply.Questions, reply.Blocked))
	if failure != "" {
		a.refuse("implement", false, "the agent did not finish: "+failure)
	} else if len(questions) > 0 {
		a.refusal = &journal.Event{Type: journal.Asked, Findings: questions, Commit: a.tree}
	}
	return nil
}

// snapshot blames the attempt if the agent left something that git cannot store, or wrecked its workspace.
func (a *attempt) snapshot(ctx context.Context) (string, error) {
	tree, err := a.desk.agents.Snapshot(ctx)
	if err != nil && ctx.Err() == nil && !errors.Is(err, syscall.ENOSPC) {
		a.refuse("guard", false, "its work cannot be committed: "+err.Error())
		return "", nil
	}
	return tree, err
}

// bounded keeps an agent's list to a size that a person would read.
func bounded(texts []string) []string {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.TrimSpace(text) == "" })
	texts = texts[:min(len(texts), 30)]
	for i := range texts {
		texts[i] = sentence.Shorten(texts[i], 1000)
	}
	return texts
}

// carriedOver returns the tree to start from: earlier work on top of the tip, if it still fits there.
func (a *attempt) carriedOver(ctx context.Context, commit string) (string, error) {
	if commit == "" {
		return a.from, nil
	}
	tree, conflicts, err := a.repo.Merge(ctx, a.base, commit)
	if err != nil || len(conflicts) > 0 {
		return a.from, ctx.Err() // the commit may also have been collected
	}
	return tree, nil
}

func changedPaths(changes []git.Change) []string {
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path
	}
	return paths
}
