package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/executor"
	"example.com/specvise/internal/fault"
)

func (a *app) dispatchCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "dispatch",
		Short: "Build a plan on many machines, a wave of tasks at a time",
		Long: `The three steps of a wave: list the ready tasks, build each on any machine, and land the results.
"specvise init --ci github" writes a workflow that does this. Fetching and pushing are left to you.`,
		Example: "  specvise dispatch next specs/link-expiry",
	}
	c.AddCommand(a.dispatchNextCommand(), a.dispatchBuildCommand(), a.dispatchLandCommand())
	return c
}

func (a *app) dispatchNextCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "next FEATURE",
		Short:   "Print, as JSON, the ready tasks that may be built side by side",
		Example: "  specvise dispatch next specs/link-expiry",
		RunE: func(c *cobra.Command, args []string) error {
			tasks, err := executor.NextTasks(c.Context(), args[0])
			if err != nil {
				return err
			}
			return a.out.JSONUnder("tasks", tasks)
		},
	}
}

func (a *app) dispatchBuildCommand() *cobra.Command {
	var f runFlags
	var out string
	c := &cobra.Command{
		Use:     "build FEATURE TASK",
		Short:   "Build, gate and review one task, and write the result to a file",
		Example: "  specvise dispatch build specs/link-expiry T2 --agent claude --out T2.json",
	}
	f.addGateFlags(c)
	f.addBuildFlags(c)
	c.Flags().StringVar(&out, "out", "", "write the result to `FILE`")
	c.RunE = func(c *cobra.Command, args []string) error {
		if out == "" {
			return fault.New("--out must be given", "name the file that is to hold the result")
		}
		if err := executor.BuildTask(c.Context(), args[0], args[1], out, a.runOptions(c.Context(), f)); err != nil {
			return err
		}
		a.out.Linef("%s passed. Its work is in %s.", args[1], out)
		a.log.Next("specvise dispatch land", args[0], out)
		return nil
	}
	return c
}

func (a *app) dispatchLandCommand() *cobra.Command {
	var f runFlags
	c := &cobra.Command{
		Use:     "land FEATURE FILE...",
		Short:   "Gate the work in result files again, and land what passes",
		Example: "  specvise dispatch land specs/link-expiry results/*.json",
	}
	c.Flags().StringArrayVar(&f.Unpushable, "unpushable", nil, "leave to a person the work that changes a `GLOB` which this machine may not push")
	trustFlags(c, &f.trust, &f.Sandbox, &f.NoSandbox)
	format := formatFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		status, err := executor.LandResults(c.Context(), args[0], args[1:], a.runOptions(c.Context(), f))
		switch {
		case status == nil:
		case *format == "json":
			if err := a.out.JSON(status); err != nil {
				return err
			}
		case err == nil && status.Outcome("") == executor.Complete:
			a.out.Status(status)
			a.log.Next("for the review of the whole feature: specvise run", args[0])
		default:
			a.out.Status(status)
		}
		return err
	}
	return c
}
