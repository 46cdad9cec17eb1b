package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/executor"
	"example.com/specvise/internal/fault"
)

func (a *app) checkCommand() *cobra.Command {
	var opts executor.CheckOptions
	var trust bool
	c := &cobra.Command{
		Use:   "check [FEATURE...]",
		Short: "Test that what was built still does what its spec says",
		Long: `Say whether each approval is current, and whether each finished criterion still holds on the working
tree. With no FEATURE, take every one that has a lock. It calls no agent and changes no file.`,
		Example: "  specvise check\n  specvise check --trust --base origin/main --format markdown",
	}
	c.Flags().StringVar(&opts.Base, "base", "", "also prove that what is new since the commit `REF` fails there")
	trustFlags(c, &trust, &opts.Sandbox, &opts.NoSandbox)
	format := formatFlag(c, "github", "markdown")
	c.RunE = func(c *cobra.Command, args []string) error {
		opts.Trust = a.truster(c.Context(), trust)
		features, err := executor.Check(c.Context(), args, opts)
		if err != nil {
			return err
		}
		switch *format {
		case "json":
			err = a.out.JSONUnder("features", features)
		case "github":
			a.out.CheckGitHub(features)
		case "markdown":
			a.out.CheckMarkdown(features)
		default:
			a.out.Check(features)
		}
		if err != nil {
			return err
		}
		return exitWith(kindOfCheck(features))
	}
	return c
}

// kindOfCheck lets a broken criterion outrank an approval that is not current.
func kindOfCheck(features []executor.FeatureCheck) (kind fault.Kind) {
	for _, f := range features {
		for _, c := range f.Criteria {
			if c.Result == executor.Broken {
				return fault.Failed
			}
		}
		if f.Approval != "current" {
			kind = fault.Waiting
		}
	}
	return kind
}
