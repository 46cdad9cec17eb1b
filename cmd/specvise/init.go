package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/cmd/specvise/internal/setup"
	"example.com/specvise/internal/config"
	"example.com/specvise/lint"
)

func (a *app) initCommand() *cobra.Command {
	var hook, baseline bool
	var ci string
	c := &cobra.Command{
		Use:     "init",
		Short:   "Write a config with the project's test command",
		Long:    "Write .specvise.yaml with the project's test command. A config, hook or workflow that exists is left alone.",
		Example: "  specvise init --hook --baseline\n  specvise init --ci github",
	}
	c.Flags().BoolVar(&hook, "hook", false, "install a git pre-commit hook that lints what is staged")
	c.Flags().BoolVar(&baseline, "baseline", false, "record today's findings, so that only new ones are reported")
	choiceFlag(c, &ci, "ci", "write workflows that check pull requests, and build a plan on many machines", "github")
	agents := integrateFlag(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		root := config.FindRoot(".")
		if err := a.integrate(root, *agents); err != nil {
			return err
		}
		file, err := setup.WriteConfig(c.Context(), root)
		if err != nil {
			return err
		}
		a.sayWritten(file)
		if settings, err := config.Load(root); err == nil && len(settings.Keep) == 0 {
			a.out.Linef("It has no test command, so a criterion without a Check: can get no evidence, and nothing notices what a task breaks. Add yours under `keep`.")
		}
		if hook {
			path, err := setup.InstallHook(c.Context(), root)
			if err != nil {
				return err
			}
			a.out.Linef("Installed %s.", path)
		}
		if ci != "" {
			files, err := setup.WriteGitHub(c.Context(), root)
			a.sayWritten(files...)
			if err != nil {
				return err
			}
			a.out.Linef("Before you commit the workflows, say in %s how specvise, your toolchain and the agent are installed.", setup.GitHubSetup)
		}
		if baseline {
			report, err := lint.Run(c.Context(), lint.Options{Paths: []string{root}, UpdateBaseline: true})
			if err != nil {
				return err
			}
			a.out.Linef("Recorded %s in the baseline.", render.Count(report.Known, "finding"))
		}
		a.log.Next("specvise lint")
		return nil
	}
	return c
}

func (a *app) sayWritten(files ...setup.File) {
	for _, file := range files {
		a.out.Linef("%s %s.", map[bool]string{true: "Wrote", false: "Kept"}[file.Written], file.Path)
	}
}
