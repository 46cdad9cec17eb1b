package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/executor"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/omission"
	"example.com/specvise/spec"
)

type runFlags struct {
	agentFlags
	executor.Options
	reviews       string
	trust, dryRun bool
	json          bool
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	c := &cobra.Command{
		Use:   "run FEATURE",
		Short: "Build the approved plan on a branch, with a fresh agent per task",
		Long: `Build each open task in a fresh agent process, check it, and commit it to the branch
specvise/FEATURE. Your checkout is left alone. Run it again to resume.`,
		Example: "  specvise run specs/link-expiry --agent claude\n  specvise run specs/link-expiry --agent codex --jobs 3 --max-tokens 5000000 --wait-quota",
	}
	f.addGateFlags(c)
	f.addBuildFlags(c)
	flags := c.Flags()
	flags.StringVar(&f.Task, "task", "", "run only the task with this `ID`")
	flags.IntVar(&f.Jobs, "jobs", 0, "run up to `N` tasks side by side (default 1)")
	flags.BoolVar(&f.Pause, "pause", false, "hold each task for you to accept before it lands")
	flags.StringVar(&f.Holdout, "holdout", "", "finish with the hidden checks in `DIR`, outside the repository")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print every brief and the estimated cost, and run nothing")
	format := formatFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if f.json = *format == "json"; f.dryRun {
			return a.dryRun(c.Context(), args[0], f)
		}
		return a.run(c.Context(), args[0], f)
	}
	return c
}

// addBuildFlags adds the flags that run and dispatch build share.
func (f *runFlags) addBuildFlags(c *cobra.Command) {
	flags := c.Flags()
	flags.IntVar(&f.Attempts, "attempts", 0, "give each task `N` attempts (default 3)")
	flags.DurationVar(&f.AttemptTimeout, "attempt-timeout", 0, "stop an agent after this long (default 35m)")
	flags.BoolVar(&f.Oracle, "oracle", false, "have a separate agent write each task's missing tests first")
	flags.Float64Var(&f.MaxCost, "max-cost", 0, "stop once the branch has cost this many US `DOLLARS`")
	flags.IntVar(&f.MaxTokens, "max-tokens", 0, "stop once the branch has used `N` tokens")
	flags.BoolVar(&f.WaitForQuota, "wait-quota", false, "sleep through a usage limit instead of stopping")
}

// addGateFlags adds the flags that run and verify share.
func (f *runFlags) addGateFlags(c *cobra.Command) {
	f.addAgentFlags(c, "for every role: "+strings.Join(agent.Names(), ", "))
	c.Flags().StringVar(&f.reviews, "reviews", "", "the `REVIEWS` to run: spec, quality or final, several with commas, or none (default spec,final)")
	trustFlags(c, &f.trust, &f.Sandbox, &f.NoSandbox)
}

func (a *app) runOptions(ctx context.Context, f runFlags) executor.Options {
	opts := f.Options
	opts.Agent, opts.AgentCommand, opts.Trust, opts.Progress = f.agent, f.command, a.truster(ctx, f.trust), a.log.Event
	if f.reviews == "none" {
		opts.Reviews = []string{}
	} else if f.reviews != "" {
		opts.Reviews = strings.Split(strings.ReplaceAll(f.reviews, " ", ""), ",")
	}
	if a.forms.CanAsk() {
		opts.ChooseAgent = func(installed []string) (name, command string, err error) {
			chosen, err := a.chooseAgent(ctx, installed)
			return chosen.agent, chosen.command, err
		}
	}
	return opts
}

func (a *app) run(ctx context.Context, path string, f runFlags) error {
	opts, progress := a.runOptions(ctx, f), a.log.NewProgress(!a.forms.Accessible)
	if opts.Progress = progress.Event; a.forms.CanAsk() {
		opts.Decide = func(t executor.TaskReport, diff string) (executor.Decision, error) {
			defer progress.Hold()()
			return a.decide(ctx, t, diff)
		}
	}
	status, err := executor.Run(ctx, path, opts)
	progress.Stop()
	switch {
	case status == nil:
		return err
	case f.json:
		if err := a.out.JSON(status); err != nil {
			return err
		}
	default:
		a.log.Linef("")
		a.out.Status(status)
	}
	a.sayLeftOut(path, status, f.json)
	outcome := status.Outcome(f.Task)
	if errors.Is(err, context.Canceled) {
		return a.interrupted("specvise run", path)
	}
	if err != nil && (outcome != executor.Failing || fault.KindOf(err) != fault.Waiting) {
		return err
	}
	if err != nil { // a failed task outranks a wait
		a.log.Error(err)
	}
	a.log.NextSteps(status, path)
	return exitWith(kindOfOutcome(outcome))
}

// sayLeftOut repeats what the approval left out. It goes with the status, unless that is JSON.
func (a *app) sayLeftOut(path string, status *executor.Status, json bool) {
	feature, err := spec.Load(path)
	if err != nil {
		return // the user has left the branch that holds it
	}
	var planned []string
	for _, t := range status.Tasks {
		planned = append(planned, t.Members...)
	}
	printer := a.out
	if json {
		printer = a.log
	}
	printer.LeftOut(omission.OfPlan(feature, planned))
}

// kindOfOutcome is how a command ends that has shown a run's status.
func kindOfOutcome(o executor.Outcome) fault.Kind {
	return map[executor.Outcome]fault.Kind{executor.Failing: fault.Failed, executor.Unfinished: fault.Waiting}[o]
}

func (a *app) dryRun(ctx context.Context, path string, f runFlags) error {
	estimate, err := executor.DryRun(ctx, path, a.runOptions(ctx, f))
	if err != nil {
		return err
	}
	if f.json {
		return a.out.JSON(estimate)
	}
	a.out.Estimate(estimate)
	a.log.Next("specvise run", path)
	return nil
}

// decide shows a paused task's change and acceptance diff, and asks what is to become of it.
func (a *app) decide(ctx context.Context, t executor.TaskReport, diff string) (executor.Decision, error) {
	a.log.Diff(diff)
	a.log.Acceptance(t)
	for {
		choice, err := a.forms.Choose(ctx, t.ID+" has passed. What now?",
			form.Option{Label: "Accept, and go on", Value: "go"}, form.Option{Label: "Accept, and stop", Value: "stop"},
			form.Option{Label: "Request changes", Value: "change"}, form.Option{Label: "Reject it", Value: "reject"},
			form.Option{Label: "Decide later, and stop", Value: "later"})
		d := executor.Decision{Accept: choice == "go" || choice == "stop", Stop: choice == "stop" || choice == "later"}
		if err != nil || choice != "change" {
			return d, err
		}
		if d.Change, err = a.forms.Write(ctx, "What should change?", ""); err != nil || d.Change != "" {
			return d, err
		}
	}
}
