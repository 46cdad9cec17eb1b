package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/executor"
	"example.com/specvise/internal/fault"
)

func (a *app) proveCommand() *cobra.Command {
	var f runFlags
	var opts executor.ProveOptions
	c := &cobra.Command{
		Use:   "prove [FEATURE]",
		Short: "Say whether a branch does what its spec says, however it was built",
		Long: `Compare the working tree with its base: which tests were lost or changed, and which fail without the
work. With an agent, each criterion also gets a ruling, and a break that its tests must catch. It needs no
plan and no lock, and writes nothing in the repository.`,
		Example: "  specvise prove specs/link-expiry --agent claude\n  specvise prove --intent 'An empty file counts 0 words' --base HEAD",
	}
	c.Flags().StringVar(&opts.Base, "base", "", "compare with where the work left `REF` (default the default branch)")
	c.Flags().StringVar(&opts.Intent, "intent", "", "take this `TEXT` for the spec")
	f.addAgentFlags(c, "that rules on each criterion")
	trustFlags(c, &f.trust, &f.Sandbox, &f.NoSandbox)
	format := formatFlag(c, "markdown", "html", "github")
	c.RunE = func(c *cobra.Command, args []string) error {
		progress := a.log.NewProgress(!a.forms.Accessible)
		opts.Options = a.runOptions(c.Context(), f)
		opts.Progress = progress.Event
		report, err := executor.Prove(c.Context(), append(args, "")[0], opts)
		progress.Stop()
		if err == nil {
			err = a.printReport(report, *format)
		}
		if err == nil && report.IsFailing() {
			return exitWith(fault.Failed)
		}
		return err
	}
	return c
}
