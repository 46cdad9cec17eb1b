package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/fault"
	"example.com/specvise/spec"
)

type planFlags struct {
	agentFlags
	granularity, refine, from, override  string
	force, stdout, update, annotate, yes bool
}

func (a *app) planCommand() *cobra.Command {
	var f planFlags
	c := &cobra.Command{
		Use:   "plan FEATURE",
		Short: "Cut a spec into tasks",
		Long:  "Write the feature's task list. In a terminal it offers your agent. Otherwise it works offline, unless a flag names one.",
		Example: "  specvise plan specs/link-expiry --granularity fine\n  specvise plan specs/link-expiry --update\n" +
			"  specvise plan specs/link-expiry --agent claude --refine 'do the migration first'",
		Args: asInUse,
	}
	granularityFlag(c, &f.granularity, "task size (default medium)")
	f.addAgentFlags(c, "that reads the repository and plans")
	c.Flags().BoolVar(&f.force, "force", false, "replace a task list that exists")
	c.Flags().BoolVar(&f.stdout, "stdout", false, "print the task list and save nothing")
	c.Flags().BoolVar(&f.update, "update", false, "bring the list in line with an edited spec, keeping ids, ticks and hand edits")
	c.Flags().BoolVar(&f.annotate, "annotate", false, "propose the Check:, Covers:, Needs:, Files: and Kind: bullets that are missing")
	c.Flags().StringVar(&f.refine, "refine", "", "have the agent change the list as this `TEXT` asks")
	c.Flags().StringVar(&f.from, "from", "", "import this Task Master or Blackbird JSON `FILE`")
	c.Flags().BoolVar(&f.yes, "yes", false, "save what --annotate or --refine proposes without asking")
	c.Flags().StringVar(&f.override, "override", "", "save an agent's plan despite its problems, for this `REASON`")
	c.MarkFlagsMutuallyExclusive("update", "annotate", "refine", "from")
	c.RunE = func(c *cobra.Command, args []string) error {
		ctx := c.Context()
		if !f.update && !f.annotate && f.from == "" && (f.refine != "" || f.force || f.stdout || !isPlanned(args[0])) {
			var err error
			if f.agentFlags, err = a.adviserFor(ctx, agent.Plan, f.agentFlags); err != nil {
				return err
			}
		}
		planned, err := a.plan(ctx, args[0], f)
		switch {
		case err != nil, f.stdout:
		case len(planned.Proposal.Guesses) > 0:
			a.log.Linef("The planner had to guess at %s.", render.Count(len(planned.Proposal.Guesses), "point"))
			a.log.Next("specvise interview", planned.FeaturePath)
		default:
			a.log.Next("specvise approve", planned.FeaturePath)
		}
		return err
	}
	return c
}

func isPlanned(path string) bool {
	f, err := spec.Load(path)
	return err == nil && len(f.Tasks) > 0
}

func (a *app) plan(ctx context.Context, path string, f planFlags) (workflow.PlanResult, error) {
	result, err := workflow.WritePlan(ctx, path, workflow.PlanRequest{
		Update: f.update, Annotate: f.annotate, Refine: f.refine, From: f.from,
		Granularity: f.granularity, Agent: f.agent, AgentCommand: f.command,
		Force: f.force, DryRun: f.stdout, Override: f.override, Dialogue: a.planDialogue(ctx, f.yes),
	})
	if err != nil {
		return result, err
	}
	p := result.Proposal
	switch result.Outcome {
	case workflow.NotSaved:
		a.out.Document(string(p.Content))
	case workflow.Unchanged:
		a.out.Linef("Nothing to change in %s.", p.Path)
	case workflow.Merged:
		a.log.Linef("%s was edited meanwhile. That edit is kept too.", p.Path)
		fallthrough
	case workflow.Saved:
		if f.update { // the other edits were shown before they were saved
			a.out.Diff(p.Diff)
		}
		a.out.Linef("Wrote %s to %s.", render.Count(len(p.Feature.Tasks), "task"), p.Path)
	}
	return result, nil
}

func (a *app) planDialogue(ctx context.Context, yes bool) workflow.Dialogue {
	d := workflow.Dialogue{
		Say: func(line string) { a.log.Linef("%s", line) },
		Confirm: func(diff string) error {
			a.out.Diff(diff)
			if yes {
				return nil
			}
			return a.confirm(ctx, "Make these changes?", "--yes")
		},
	}
	if a.forms.CanAsk() {
		d.Answer = func(question string) (string, error) { return a.forms.Write(ctx, "The agent asks: "+question, "") }
		d.Decide = func(refusal *fault.Error) (workflow.Decision, error) { return a.askAboutProblems(ctx, refusal) }
	}
	return d
}

func (a *app) askAboutProblems(ctx context.Context, refusal *fault.Error) (workflow.Decision, error) {
	const revise, accept = "How should it change?", "Why is it acceptable?"
	a.log.Linef("%s", refusal.Detail)
	choice, err := a.forms.Choose(ctx, "The plan still has these problems.", form.Option{Label: "Tell the agent how to revise it", Value: revise},
		form.Option{Label: "Accept it, with a reason", Value: accept}, form.Option{Label: "Cancel"})
	if err != nil || choice == "" {
		return workflow.Decision{}, cmp.Or[error](err, refusal)
	}
	text, err := a.forms.Write(ctx, choice, "")
	if choice == revise {
		return workflow.Decision{Revise: text}, err
	}
	return workflow.Decision{Accept: text}, err
}

// confirm returns an error unless a person says yes. Without a terminal it names the flag that does.
func (a *app) confirm(ctx context.Context, question, flag string) error {
	if !a.forms.CanAsk() {
		return fault.New("nothing was changed, because there is no terminal to ask on", "pass "+flag).WithKind(fault.Waiting)
	}
	yes, err := a.forms.Confirm(ctx, question, "Yes", "No")
	if err == nil && !yes {
		return fault.New("nothing was changed", "").WithKind(fault.Waiting)
	}
	return err
}
