package main

import (
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/specvise/cmd/specvise/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "lsp",
		Short: "Show lint's findings in an editor as you type",
		Long: `Run a language server on standard input and output. An editor starts it, and shows what lint
finds while you type. It calls no agent and saves no file.`,
		Example: "  specvise lsp",
	}
	c.Flags().Bool("stdio", false, "changes nothing; some editors pass it")
	c.RunE = func(c *cobra.Command, _ []string) error {
		if term.IsTerminal(int(a.in.Fd())) {
			a.log.Linef("This command is for an editor to start, and now waits for one. Press Ctrl+C to leave.")
		}
		return lsp.Serve(c.Context(), a.in, a.out.File, c.Root().Version)
	}
	return c
}
