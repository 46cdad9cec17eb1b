package main

import (
	"github.com/spf13/cobra"

	"example.com/specvise/internal/fault"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

func (a *app) approveCommand() *cobra.Command {
	var opts planner.ReviewOptions
	var yes bool
	var override string
	c := &cobra.Command{
		Use:     "approve FEATURE",
		Short:   "Review the plan, and pin it with every command that may run",
		Example: "  specvise approve specs/link-expiry --yes",
		Args:    asInUse,
	}
	granularityFlag(c, &opts.Granularity, "size of the units that other tools' tasks are grouped into")
	c.Flags().BoolVar(&opts.Optional, "optional", false, "take in the tasks that are marked optional")
	c.Flags().BoolVar(&yes, "yes", false, "skip the review; the lock records that")
	c.Flags().StringVar(&override, "override", "", "approve despite lint errors and open risks, for this `REASON`")
	c.RunE = func(c *cobra.Command, args []string) error {
		f, err := spec.Load(args[0])
		if err != nil {
			return err
		}
		review, err := planner.NewReview(f, opts)
		if err != nil {
			return err
		}
		if err := review.Refusal(override); err != nil {
			a.out.Findings(review.Objections)
			return err
		}
		if !yes {
			return fault.New("there is no terminal for the review", "pass --yes to approve without it").Exit(fault.Waiting)
		}
		lock, err := review.Approve(c.Context(), planner.Decision{Override: override})
		if err != nil {
			return err
		}
		a.out.Linef("Approved: %s", lock)
		a.log.Next("commit the feature and its lock, then: specvise run", f.Path)
		return nil
	}
	return c
}
