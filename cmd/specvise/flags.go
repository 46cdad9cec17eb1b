package main

import (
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
