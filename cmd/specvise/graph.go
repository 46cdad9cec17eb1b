package main

import (
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

func (a *app) graphCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "graph FEATURE",
		Short:   "Draw the tasks, the critical path and what can run side by side",
		Example: "  specvise graph specs/link-expiry\n  specvise graph specs/link-expiry --format dot | dot -Tsvg >plan.svg",
	}
	format := formatFlag(c, "mermaid", "dot")
	c.RunE = func(_ *cobra.Command, args []string) error {
		f, err := spec.Load(args[0])
		if err != nil {
			return err
		}
		outline, err := planner.NewOutline(f)
		if err != nil {
			return err
		}
		switch *format {
		case "json":
			return a.out.JSON(outline)
		case "mermaid":
			a.out.Mermaid(outline)
		case "dot":
			a.out.DOT(outline)
		default:
			a.out.Tree(outline)
			if !slices.ContainsFunc(f.Tasks, func(t *spec.Task) bool { return t.Done }) {
				a.log.Next("specvise approve", f.Path)
			}
		}
		return nil
	}
	return c
}
