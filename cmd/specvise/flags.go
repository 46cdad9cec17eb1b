package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/specvise/internal/text/suggest"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("%s", suggest.Choice(value, c.allowed))
	}
	*c.value = value
	return nil
}

func choiceFlag(c *cobra.Command, value *string, name, usage string, allowed ...string) {
	c.Flags().Var(choice{value, allowed}, name, usage)
	_ = c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

// formatFlag adds --format with text, json and any further formats.
func formatFlag(c *cobra.Command, more ...string) *string {
	format := "text"
	choiceFlag(c, &format, "format", "how to print the result", append([]string{"text", "json"}, more...)...)
	return &format
}

func granularityFlag(c *cobra.Command, value *string, usage string) {
	choiceFlag(c, value, "granularity", usage, "fine", "medium", "coarse")
}

// trustFlags adds the flags that say which commands may run, and with what rights.
func trustFlags(c *cobra.Command, trust, sandbox, noSandbox *bool) {
	c.Flags().BoolVar(trust, "trust", false, "run commands that were not approved on this machine")
	c.Flags().BoolVar(sandbox, "sandbox", false, "confine agents, setup and checks with bubblewrap; with =false, do not even guard your checkout")
	c.PreRun = func(c *cobra.Command, _ []string) { *noSandbox = c.Flags().Changed("sandbox") && !*sandbox }
}

// truster decides whether a lock from elsewhere may run its commands: by the flag, or else by asking.
func (a *app) truster(ctx context.Context, trust bool) func(commands []string) (bool, error) {
	return func(commands []string) (bool, error) {
		if trust || !a.forms.CanAsk() {
			return trust, nil
		}
		a.log.Linef("These commands were not approved on this machine. They will run with your rights:")
		for _, command := range commands {
			a.log.Linef("  $ %s", command)
		}
		return a.forms.Confirm(ctx, "Run them?", "Yes, I trust them", "No")
	}
}
