package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/spec"
)

func (a *app) showCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "show PATH",
		Short: "Print what was read from a file or a feature",
		Long: `Print the requirements, constraints and tasks that were read from one file, or from a
feature's whole folder, and what looked like structure but was not read.`,
		Example: "  specvise show specs/link-expiry\n  specvise show .kiro/specs/login/tasks.md --format json",
	}
	format := formatFlag(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		f, err := spec.Load(args[0])
		if err != nil {
			return err
		}
		model := workflow.NewModel(f, args[0])
		if *format == "json" {
			return a.out.JSON(model)
		}
		a.out.Model(model)
		a.log.Next("specvise lint", args[0])
		return nil
	}
	return c
}
