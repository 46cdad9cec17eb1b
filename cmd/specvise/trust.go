package main

import (
	"context"

	"github.com/spf13/cobra"
)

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
