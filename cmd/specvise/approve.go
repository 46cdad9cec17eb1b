package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/interview"
	"example.com/specvise/lint"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

type approveFlags struct {
	planner.ReviewOptions
	agentFlags
	// offered is the agent to offer for the review, in the place of the user's own.
	offered  agentFlags
	yes      bool
	override string
}

func (a *app) approveCommand() *cobra.Command {
	var f approveFlags
	c := &cobra.Command{
		Use:   "approve FEATURE",
		Short: "Review the plan, and pin it with every command that may run",
		Long: `Go through the constraints, and each task with its criteria and commands, and then write
specvise.lock. A run builds only what the lock holds. After an amendment, only what changed is shown.`,
		Example: "  specvise approve specs/link-expiry\n  specvise approve .kiro/specs/login --yes --override 'rollback is covered by the release runbook'",
	}
	granularityFlag(c, &f.Granularity, "size of the units that other tools' tasks are grouped into")
	f.addAgentFlags(c, "that first reviews the plan for conflicts and for what no task builds")
	c.Flags().BoolVar(&f.Optional, "optional", false, "take in the tasks that are marked optional")
	c.Flags().BoolVar(&f.yes, "yes", false, "skip the review; the lock records that")
	c.Flags().StringVar(&f.override, "override", "", "approve despite lint errors and open risks, for this `REASON`")
	c.RunE = func(c *cobra.Command, args []string) error {
		err := a.approve(c.Context(), args[0], f)
		if err == nil {
			a.log.Next("commit the feature and its lock, then: specvise run", args[0])
		}
		return err
	}
	return c
}

// approvalWalk is one person's way through a review.
type approvalWalk struct {
	*app
	path    string
	flags   approveFlags
	feature *spec.Feature
	review  *planner.Review
}

func (a *app) approve(ctx context.Context, path string, f approveFlags) error {
	w := &approvalWalk{app: a, path: path, flags: f}
	if err := w.load(ctx); err != nil {
		return err
	}
	if err := w.haveReviewed(ctx); err != nil {
		return err
	}
	// What is wrong with the plan, what it leaves open and what it will cost come before any of its tasks.
	a.out.Overview(w.review, interview.OpenGuesses(path))
	a.out.OnTrust(outcome.OnTrust(w.feature))
	a.out.LeftOut(w.review.LeftOut())
	reviewed := false
	switch {
	case f.yes:
	case !a.forms.CanAsk():
		a.out.ReviewOpening(w.review)
		for i, u := range w.review.Units {
			if u.NeedsReview {
				a.out.Unit(u, i+1, len(w.review.Units))
			}
		}
		return fault.New("not approved, because there is no terminal to ask on", "read the above, then pass --yes").WithKind(fault.Waiting)
	default:
		var err error
		if reviewed, err = w.walk(ctx); err != nil {
			return err
		}
	}
	lock, err := w.review.Approve(ctx, planner.Decision{Reviewed: reviewed, Override: f.override})
	if err == nil {
		a.out.Linef("Approved: %s", lock)
	}
	return err
}

func (w *approvalWalk) load(ctx context.Context) (err error) {
	if w.feature, err = spec.Load(w.path); err != nil {
		return err
	}
	if w.review, err = planner.NewReview(ctx, w.feature, w.flags.ReviewOptions); err != nil {
		return err
	}
	if err = w.review.Refusal(w.flags.override); err != nil {
		w.out.Findings(w.review.Objections)
	}
	return err
}

// haveReviewed has an agent review the plan: the one that flags name, or in a terminal one that the person agrees to.
// A plan of one unit has nothing to compare, and an amendment is a change to a plan that was agreed.
func (w *approvalWalk) haveReviewed(ctx context.Context) (err error) {
	reviewer := w.flags.agentFlags
	if !reviewer.named() && !w.flags.yes && w.forms.CanAsk() && len(w.review.Units) > 1 && !w.review.IsAmendment {
		reviewer, err = w.offerAgents(ctx, "Shall an agent first review the plan for conflicts, and for what no task builds? It takes one call.", w.flags.offered)
	}
	if err != nil || !reviewer.named() {
		return err
	}
	report, err := lint.Run(ctx, lint.Options{
		Paths: []string{w.path}, Agent: reviewer.agent, AgentCommand: reviewer.command, Progress: w.log.Line,
	})
	if err != nil {
		return err
	}
	if len(report.Refused) > 0 {
		return report.Refused[0]
	}
	if !w.flags.yes && w.forms.CanAsk() {
		if err := w.settle(ctx, w.path); err != nil {
			return err
		}
	}
	return w.load(ctx)
}

// walk reports whether the person saw every unit.
func (w *approvalWalk) walk(ctx context.Context) (reviewed bool, err error) {
	w.out.ReviewOpening(w.review)
	var seen []string
	isUnseen := func(u planner.Unit) bool { return u.NeedsReview && !slices.Contains(seen, u.Version) } // an edit makes a unit so again
	for {
		i := slices.IndexFunc(w.review.Units, isUnseen)
		if i < 0 {
			return true, w.confirm(ctx, "Approve this plan?")
		}
		isLast := !slices.ContainsFunc(w.review.Units[i+1:], isUnseen)
		choice, err := w.askAbout(ctx, i, isLast)
		switch {
		case err != nil:
			return false, err
		case choice == "stop":
			return false, fault.New("not approved", "run `specvise approve "+suggest.ShellWord(w.path)+"` when you are ready").WithKind(fault.Waiting)
		case choice == "next" && isLast:
			return true, nil
		case choice == "next":
			seen = append(seen, w.review.Units[i].Version)
		case choice == "skip":
			return false, w.confirm(ctx, "Approve this plan?")
		default:
			if err := w.change(ctx, choice, i); err != nil {
				return false, err
			}
		}
	}
}

// askAbout shows a unit. A yes to the last one approves the plan.
func (w *approvalWalk) askAbout(ctx context.Context, i int, isLast bool) (string, error) {
	unit := w.review.Units[i]
	w.out.Unit(unit, i+1, len(w.review.Units))
	options := []form.Option{
		{Label: "Yes, go on", Value: "next"}, {Label: "Open it in my editor", Value: "edit"},
		{Label: "Split it in two", Value: "split"}, {Label: "Merge it with the next", Value: "merge"},
	}
	if isLast {
		options[0].Label = "Yes, and approve the plan"
	} else {
		options = append(options, form.Option{Label: "Skip the rest of the review", Value: "skip"})
	}
	return w.forms.Choose(ctx, "Is "+unit.ID+" right?", append(options, form.Option{Label: "Stop without approving", Value: "stop"})...)
}

func (w *approvalWalk) change(ctx context.Context, choice string, i int) error {
	if choice == "edit" {
		at := w.review.Units[i].Tasks[0].Place
		if err := w.edit(ctx, at.Doc.Path, at.Line()); err != nil {
			w.log.Error(err)
		}
		return w.load(ctx)
	}
	change := map[string]func(int) (*planner.Proposal, error){"split": w.review.Split, "merge": w.review.Merge}[choice]
	proposal, err := change(i)
	if err != nil {
		w.log.Error(err)
	}
	if proposal == nil {
		return nil
	}
	if err := proposal.SaveOver(w.feature); errors.Is(err, atomicfile.ErrChanged) {
		w.log.Linef("%s was edited meanwhile, so nothing was changed. Here it is as it is now.", proposal.Path)
	} else if err != nil {
		return err
	}
	return w.load(ctx)
}
