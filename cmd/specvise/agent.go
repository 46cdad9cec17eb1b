package main

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/internal/agent"
)

// agentFlags name an agent.
type agentFlags struct{ agent, command string }

func (f *agentFlags) addAgentFlags(c *cobra.Command, purpose string) {
	c.Flags().StringVar(&f.agent, "agent", "", "the agent `NAME` "+purpose)
	c.Flags().StringVar(&f.command, "agent-cmd", "", "run this shell `CMD` as the agent")
	_ = c.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(agent.Names(), cobra.ShellCompDirectiveNoFileComp))
}

func (f *agentFlags) named() bool { return f.agent != "" || f.command != "" }

// chooseAgent returns no agent if the person wants none.
func (a *app) chooseAgent(ctx context.Context, installed []string) (chosen agentFlags, err error) {
	const ownCommand = "sh"
	title := "Which agent is to do the work? It will use your login, and may cost money."
	if len(installed) == 0 {
		title = "No agent program was found on your PATH. What is to do the work?"
	}
	var options []form.Option
	for _, name := range installed {
		options = append(options, form.Option{Label: name, Value: name})
	}
	options = append(options, form.Option{Label: "A shell command that I will type", Value: ownCommand}, form.Option{Label: "Nothing for now"})
	for {
		if chosen.agent, err = a.forms.Choose(ctx, title, options...); err != nil || chosen.agent != ownCommand {
			return chosen, err
		}
		command, err := a.forms.Write(ctx, "Which command? It runs in a copy of the repository, with its brief on standard input. For example: ./agent.sh", "")
		if err != nil || command != "" {
			return agentFlags{command: command}, err
		}
	}
}
