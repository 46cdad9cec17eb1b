package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/file/userdirs"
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
	options := append(agentOptions("", installed), form.Option{Label: "A shell command that I will type", Value: ownCommand}, form.Option{Label: "Nothing for now"})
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

// adviserFor returns the agent that is to help before a run: the one that flags name, the one that the user's own config has for
// the role, or one that the person agrees to now. That yes is remembered. Without a terminal, only flags name one.
func (a *app) adviserFor(ctx context.Context, role agent.Role, named agentFlags) (agentFlags, error) {
	if named.named() || !a.forms.CanAsk() {
		return named, nil
	}
	own, err := config.Own()
	if err != nil {
		return named, err
	}
	if remembered := own.Roles[role]; remembered.IsSet() {
		return agentFlags{remembered.Name, remembered.Command}, nil
	}
	chosen, err := a.offerAgents(ctx, adviserQuestion, agentFlags{})
	if err != nil || chosen.agent == "" {
		return chosen, err
	}
	if err := config.Remember(chosen.agent, agent.Interview, agent.Plan); err != nil {
		return chosen, err
	}
	a.log.Linef("Remembered under `roles` in %s.", userdirs.Config())
	return chosen, nil
}

const adviserQuestion = "Shall an agent read the repository, find what a builder would have to guess, and plan the tasks? " +
	"It changes nothing, uses your login, and may cost money."

// offerAgents asks whether an agent is to help: the preferred one, or else the user's own, or else one that is installed.
// Where there is none to offer, it asks nothing.
func (a *app) offerAgents(ctx context.Context, question string, preferred agentFlags) (agentFlags, error) {
	own, err := config.Own()
	if err != nil {
		return agentFlags{}, err
	}
	usual := cmp.Or(own.Roles[agent.Plan], own.Agent)
	preferred = cmp.Or(preferred, agentFlags{usual.Name, usual.Command})
	options := []form.Option{{Label: "Yes, " + cmp.Or(preferred.agent, preferred.command), Value: "yes"}}
	if !preferred.named() {
		options = agentOptions("Yes, ", agent.Installed())
	}
	if len(options) == 0 {
		return agentFlags{}, nil
	}
	choice, err := a.forms.Choose(ctx, question, append(options, form.Option{Label: "No, work offline"})...)
	if choice == "yes" {
		return preferred, err
	}
	return agentFlags{agent: choice}, err
}

func agentOptions(lead string, names []string) []form.Option {
	return each.Of(names, func(name string) form.Option { return form.Option{Label: lead + name, Value: name} })
}
