package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/text/suggest"
)

// version is set by release builds.
var version string

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "specvise",
		Short: "Write specs that a coding agent cannot misread, and check what it builds",
		Long: `specvise takes a feature from a Markdown spec to a branch that it has checked itself:

  interview  ->  lint  ->  plan  ->  approve  ->  run  ->  report  ->  check

New here? "specvise start" walks you through it. With no command, a terminal shows the board.
A FEATURE is the folder of a spec, or any file in it.`,
		Example: "  specvise start idea.md\n  specvise",
		RunE: func(c *cobra.Command, _ []string) error {
			if !a.forms.CanAsk() || !a.out.IsTerminal() || a.forms.Accessible {
				return c.Help()
			}
			return a.board(c.Context())
		},
		PersistentPreRun: a.warnOfUnreadConfigs,
		Version:          buildVersion(),
		SilenceErrors:    true,
		SilenceUsage:     true,
	}
	root.SetOut(a.out.File)
	root.SetErr(a.log.File)
	// pflag prints every switch as --yes[=true|false], which reads as if it needed a value.
	cobra.AddTemplateFunc("plainSwitches", strings.NewReplacer("[=true|false]", "             ").Replace)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages |", "FlagUsages | plainSwitches |"))
	root.SetFlagErrorFunc(explainFlagError)
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, c := range commands {
			c.GroupID = title
			root.AddCommand(c)
		}
	}
	group("Begin", a.startCommand())
	group("Write the spec", a.interviewCommand(), a.lintCommand(), a.rulesCommand(), a.showCommand())
	group("Plan", a.planCommand(), a.taskCommand(), a.graphCommand(), a.approveCommand())
	group("Run", a.runCommand(), a.statusCommand(), a.logCommand(), a.reportCommand(), a.briefCommand(), a.verifyCommand())
	group("In a team and in CI", a.checkCommand(), a.proveCommand(), a.dispatchCommand())
	group("Steer one task", a.steerCommands()...)
	group("Set up", a.initCommand(), a.doctorCommand())
	group("Called by agents and editors", a.hookCommand(), a.lspCommand())
	takeArgumentsAsInUse(root)
	return root
}

// takeArgumentsAsInUse has each command check and complete the arguments that its Use line names. One that only holds others shows its help.
func takeArgumentsAsInUse(c *cobra.Command) {
	for _, sub := range c.Commands() {
		takeArgumentsAsInUse(sub)
	}
	if c.HasSubCommands() {
		c.Args = subcommand
	} else {
		c.Args = asInUse
		addCompletions(c)
	}
	if c.RunE == nil {
		c.RunE = func(c *cobra.Command, _ []string) error { return c.Help() }
	}
}

// warnOfUnreadConfigs looks above the command's first argument, or else above the current folder.
func (a *app) warnOfUnreadConfigs(c *cobra.Command, args []string) {
	if c.GroupID == "" { // help and completion
		return
	}
	path := append(slices.Clone(args), ".")[0]
	for _, file := range config.Unread(path) {
		here := config.Config{Root: config.FindRoot(path)}
		a.log.Linef("warning: %s is not read; move its keys to %s", here.Relative(file), here.Path())
	}
}

func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return version
	}
	parts := []string{cmp.Or(version, info.Main.Version)}
	for _, s := range info.Settings {
		if s.Key == "vcs.revision" || s.Key == "vcs.time" {
			parts = append(parts, s.Value)
		}
	}
	return strings.Join(append(parts, info.GoVersion), " ")
}

func explainFlagError(c *cobra.Command, err error) error {
	hint := "see `" + c.CommandPath() + " --help`"
	if wrong, ok := strings.CutPrefix(err.Error(), "unknown flag: "); ok {
		var names []string
		c.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		hint = "did you mean " + suggest.Nearest(wrong, names) + "? If not, " + hint
	}
	return fault.New(err.Error(), hint)
}

// asInUse checks the arguments against the command's Use line, and names those that are missing.
func asInUse(c *cobra.Command, args []string) error {
	names := strings.Fields(c.Use)[1:]
	needed := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name[0] == '[' })
	usage := "usage: " + strings.TrimSuffix(c.UseLine(), " [flags]")
	if len(args) < len(needed) {
		return fault.New(strings.Join(needed[len(args):], " and ")+" must be given", usage)
	}
	if len(args) > len(names) && !strings.Contains(c.Use, "...") {
		return fault.New(fmt.Sprintf("%q is one argument too many", args[len(names)]), usage)
	}
	return nil
}

// subcommand refuses a word that is none of a command's subcommands.
func subcommand(c *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	names := each.Of(c.Commands(), (*cobra.Command).Name)
	return fault.New(fmt.Sprintf("%s has no command %q", c.CommandPath(), args[0]), suggest.Choice(args[0], names))
}
