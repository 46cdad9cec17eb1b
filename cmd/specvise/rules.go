package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/rules"
)

func (a *app) rulesCommand() *cobra.Command {
	ids := each.Of(rules.All(), func(r rules.Rule) string { return r.ID })
	c := &cobra.Command{
		Use:               "rules [ID]",
		Short:             "List the lint rules, or explain one",
		Example:           "  specvise rules vague/no-decision",
		ValidArgsFunction: cobra.FixedCompletions(ids, cobra.ShellCompDirectiveNoFileComp),
	}
	format := formatFlag(c, "markdown")
	c.RunE = func(_ *cobra.Command, args []string) error {
		list := rules.All()
		if len(args) == 1 {
			rule, ok := rules.Find(args[0])
			if !ok {
				return fault.New(fmt.Sprintf("there is no rule %q", args[0]), suggest.Choice(args[0], ids))
			}
			list = []rules.Rule{rule}
		}
		switch {
		case *format == "json":
			return a.out.JSONUnder("rules", list)
		case *format == "markdown":
			a.out.RuleReference(list)
		case len(args) == 1:
			a.out.Rule(list[0])
			a.log.Next("specvise lint")
		default:
			a.out.RuleList(list)
			a.log.Next("specvise rules ID")
		}
		return nil
	}
	return c
}
