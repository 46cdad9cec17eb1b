package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/cmd/specvise/internal/setup"
	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

func (a *app) startCommand() *cobra.Command {
	var f runFlags
	c := &cobra.Command{
		Use:   "start [NOTES]",
		Short: "Go from an idea to a checked branch, one step at a time",
		Long: `Walk through the interview, the plan, its approval, the commit and the run.

NOTES is a file of notes, an idea in quotes, or a feature that exists. Stop whenever you like:
it picks up wherever the feature stands. No agent is started before you say so.`,
		Example: "  specvise start\n  specvise start idea.md\n  specvise start specs/link-expiry --agent claude",
	}
	f.addAgentFlags(c, "for the run, and if you agree for the interview and the plan")
	c.RunE = func(c *cobra.Command, args []string) error {
		if !a.forms.CanAsk() {
			return fault.New("start asks questions, and there is no terminal to ask on",
				"in a script, use `specvise interview --answers`, `plan`, `approve --yes` and `run`").WithKind(fault.Waiting)
		}
		from, err := a.readStartInput(c.Context(), append(args, "")[0])
		if err != nil {
			return err
		}
		err = a.start(c.Context(), from, f)
		if errors.Is(err, context.Canceled) {
			return a.interrupted("specvise start", from.feature)
		}
		return err
	}
	return c
}

func (a *app) start(ctx context.Context, from startInput, f runFlags) error {
	progress, err := a.prepare(ctx, from, f.agentFlags)
	if err != nil {
		return err
	}
	if progress.Stage != workflow.Run {
		return a.showProgress(progress, from.feature)
	}
	a.log.Heading(5, chainLength, "Run", "A fresh agent builds each task on a branch of its own, and specvise checks the work. Your checkout is left alone.")
	options := []form.Option{{Label: "Yes", Value: "run"}, {Label: "Yes, and show me each task before it lands", Value: "pause"}, {Label: "Not now"}}
	if c, err := config.Load(from.feature); err == nil && setup.SandboxCheck(ctx, c).Status == setup.Warning {
		options = append([]form.Option{{Label: "Yes, in the sandbox, where agents cannot change my other files (recommended)", Value: "sandbox"}}, options...)
	}
	choice, err := a.forms.Choose(ctx, "Build "+render.Count(progress.Total-progress.Done, "task")+" now?", options...)
	if err != nil {
		return err
	}
	if choice == "" {
		a.log.Next("specvise start", from.feature)
		return nil
	}
	f.Pause, f.Sandbox = choice == "pause", choice == "sandbox"
	return a.run(ctx, from.feature, f)
}

const chainLength = 5

// prepare takes a feature through those steps before a run that it still needs.
func (a *app) prepare(ctx context.Context, from startInput, named agentFlags) (workflow.Progress, error) {
	path := from.feature
	if _, err := git.Open(ctx, config.FindRoot(path)); err != nil { // better now than after the interview
		return workflow.Progress{}, err
	}
	s, err := workflow.ProgressOf(ctx, path)
	if err == nil && s.Stage == workflow.Interview && s.Total > 0 && s.Feature.Dialect != spec.Native {
		var wanted bool
		wanted, err = a.forms.Confirm(ctx, path+" has tasks already, but its spec leaves questions open.", "Interview me first", "Go straight to the review of its plan")
		if !wanted {
			s.Stage = workflow.Approve
		}
	}
	var helper agentFlags
	if err == nil && (s.Stage == workflow.Interview || s.Stage == workflow.Plan && s.Total == 0) {
		helper, err = a.startsAdviser(ctx, named)
	}
	if err == nil && s.Stage <= workflow.Approve {
		err = a.setUp(ctx, config.FindRoot(path))
	}
	step := func(at workflow.Stage, name, purpose string, do func() error) {
		if err != nil || s.Stage > at {
			return
		}
		a.log.Heading(int(at)+1, chainLength, name, purpose)
		if err = do(); err == nil {
			s, err = workflow.ProgressOf(ctx, path)
		}
	}
	step(workflow.Interview, "Interview", "Your answers become the spec. Each is stored as you give it.", func() error {
		return from.withNotes(func(notes string) error {
			_, err := a.interview(ctx, path, interviewFlags{agentFlags: helper, notes: notes})
			return err
		})
	})
	step(workflow.Plan, "Plan", "The spec is cut into tasks.", func() error {
		how := planFlags{agentFlags: helper}
		if s.Total > 0 {
			how = planFlags{update: true}
		}
		planned, err := a.plan(ctx, path, how)
		if err == nil && len(planned.Guesses) > 0 {
			_, err = a.interview(ctx, path, interviewFlags{})
		}
		return err
	})
	step(workflow.Approve, "Approve", "A run builds only what you approve here, and runs only these commands.", func() error {
		return a.approve(ctx, path, approveFlags{offered: named})
	})
	if err != nil || s.Stage != workflow.Run {
		return s, err
	}
	return s, a.offerCommit(ctx, s.Feature)
}

// startsAdviser asks before it takes the agent that flags name, since that may be meant for the run alone.
func (a *app) startsAdviser(ctx context.Context, named agentFlags) (agentFlags, error) {
	own, err := config.Own()
	switch {
	case err != nil:
		return agentFlags{}, err
	case named.named() && !own.Roles[agent.Interview].IsSet():
		return a.offerAgents(ctx, adviserQuestion, named)
	}
	return a.adviserFor(ctx, agent.Interview, named)
}

// setUp gives a repository that has no config one with its test command, which approval then shows.
func (a *app) setUp(ctx context.Context, root string) error {
	if !setup.HasTests(root) {
		return nil
	}
	file, err := setup.WriteConfig(ctx, root)
	if file.Written {
		a.log.Linef("Wrote %s, with this project's test command.", config.FileName)
	}
	return err
}

func (a *app) showProgress(s workflow.Progress, path string) error {
	if s.Status == nil {
		a.out.Linef("Every task of %s is ticked.", path)
		a.log.Next("specvise start")
		return nil
	}
	a.out.Status(s.Status)
	a.log.NextSteps(s.Status, path)
	return exitWith(kindOfOutcome(s.Status.Outcome("")))
}
