package main

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/render"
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
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		ctx := c.Context()
		if !f.update && !f.annotate && f.from == "" && (f.refine != "" || f.force || f.stdout || !isPlanned(args[0])) {
			if f.agentFlags, err = a.adviserFor(ctx, agent.Plan, f.agentFlags); err != nil {
				return err
			}
		}
		planned, err := a.plan(ctx, args[0], f)
		switch {
		case err != nil, f.stdout:
		case len(planned.Guesses) > 0:
			a.log.Linef("The planner had to guess at %s.", render.Count(len(planned.Guesses), "point"))
			a.log.Next("specvise interview", planned.Feature.Path)
		default:
			a.log.Next("specvise approve", planned.Feature.Path)
		}
		return err
	}
	return c
}

func isPlanned(path string) bool {
	f, err := spec.Load(path)
	return err == nil && len(f.Tasks) > 0
}

// confirm returns an error unless a person says yes. Without a terminal it names --yes.
func (a *app) confirm(ctx context.Context, question string) error {
	if !a.forms.CanAsk() {
		return fault.New("nothing was changed, because there is no terminal to ask on", "pass --yes").WithKind(fault.Waiting)
	}
	yes, err := a.forms.Confirm(ctx, question, "Yes", "No")
	if err == nil && !yes {
		return fault.New("nothing was changed", "").WithKind(fault.Waiting)
	}
	return err
}
