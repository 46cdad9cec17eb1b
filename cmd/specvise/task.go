package main

import (
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

func (a *app) taskCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "task",
		Short: "Change the task list from a script",
		Long: `Change one task and leave every other byte alone. A change that would leave a criterion
uncovered, make a cycle or name an unknown id is refused.`,
		Example: "  specvise task split specs/link-expiry T3",
	}
	var fields planner.Fields
	var before, after string
	var removed []string

	add := a.taskEdit("add FEATURE TITLE", "Add a task", "'Log expired links' --covers R5 --needs T1",
		func(f *spec.Feature, args []string) (*planner.Proposal, error) {
			fields.Title = args[0]
			return planner.AddTask(f, after, fields)
		})
	fieldFlags(add, &fields)
	add.Flags().StringVar(&after, "after", "", "put it after this `TASK` instead of at the end")

	edit := a.taskEdit("edit FEATURE TASK", "Change a task's title or bullets", "T2 --check 'go test ./links'",
		func(f *spec.Feature, args []string) (*planner.Proposal, error) {
			return planner.EditTask(f, args[0], fields)
		})
	fieldFlags(edit, &fields)
	edit.Flags().StringVar(&fields.Title, "title", "", "its new title")

	move := a.taskEdit("move FEATURE TASK", "Move a task within the list", "T4 --before T2",
		func(f *spec.Feature, args []string) (*planner.Proposal, error) {
			return planner.MoveTask(f, args[0], before+after, after != "")
		})
	move.Flags().StringVar(&before, "before", "", "put it before this `TASK`")
	move.Flags().StringVar(&after, "after", "", "put it after this `TASK`")
	move.MarkFlagsOneRequired("before", "after")
	move.MarkFlagsMutuallyExclusive("before", "after")

	remove := a.taskEdit("remove FEATURE TASK", "Remove a task", "T4",
		func(f *spec.Feature, args []string) (*planner.Proposal, error) { return planner.RemoveTask(f, args[0]) })

	split := a.taskEdit("split FEATURE TASK", "Move some of a task's criteria to a new task", "T3 --covers R3.2",
		func(f *spec.Feature, args []string) (*planner.Proposal, error) {
			return planner.SplitTask(f, args[0], fields.Covers)
		})
	split.Flags().StringSliceVar(&fields.Covers, "covers", nil, "the `IDS` to move (default: the second half)")

	merge := a.taskEdit("merge FEATURE TASK OTHER...", "Fold other tasks into one", "T2 T3",
		func(f *spec.Feature, args []string) (*planner.Proposal, error) {
			return planner.MergeTasks(f, args[0], args[1:]...)
		})

	needs := a.taskEdit("needs FEATURE TASK [OTHER...]", "Add or remove a task's dependencies", "T3 T1 --remove T2",
		func(f *spec.Feature, args []string) (*planner.Proposal, error) {
			added := args[1:]
			if len(added)+len(removed) == 0 {
				return nil, fault.New("no dependency was named", "name the tasks that it needs, or pass --remove")
			}
			return planner.EditTask(f, args[0], planner.Fields{Needs: changedNeeds(f, args[0], added, removed)})
		})
	needs.Flags().StringSliceVar(&removed, "remove", nil, "the `TASKS` that it no longer needs")

	c.AddCommand(add, edit, move, remove, split, merge, needs)
	return c
}

func changedNeeds(f *spec.Feature, id string, added, removed []string) []string {
	needs := []string{}
	if t := f.Task(id); t != nil {
		needs = slices.DeleteFunc(work.RefIDs(t.Needs), func(id string) bool {
			return slices.ContainsFunc(removed, func(gone string) bool { return gone == id || f.Task(gone) != nil && f.Task(gone).ID == id })
		})
	}
	return append(needs, added...)
}

func fieldFlags(c *cobra.Command, fields *planner.Fields) {
	c.Flags().StringSliceVar(&fields.Covers, "covers", nil, "the `IDS` of the requirements or criteria that it covers")
	c.Flags().StringSliceVar(&fields.Needs, "needs", nil, "the `TASKS` that it needs")
	c.Flags().StringSliceVar(&fields.Files, "files", nil, "the `PATHS` where its work is expected")
	c.Flags().StringArrayVar(&fields.Checks, "check", nil, "a `COMMAND` that proves it; may be repeated")
	choiceFlag(c, &fields.Kind, "kind", "who does it", "code", "verify", "manual")
}

// taskEdit makes a subcommand that loads the feature, makes one change, and shows and saves it.
func (a *app) taskEdit(use, short, example string, change func(f *spec.Feature, args []string) (*planner.Proposal, error)) *cobra.Command {
	c := &cobra.Command{Use: use, Short: short}
	c.Example = "  specvise task " + c.Name() + " specs/link-expiry " + example
	c.RunE = func(c *cobra.Command, args []string) error {
		return atomicfile.Retry(c.Context(), func() error {
			f, err := spec.Load(args[0])
			if err != nil {
				return err
			}
			p, err := change(f, args[1:])
			if err != nil {
				return err
			}
			if err := p.SaveOver(f); err != nil {
				return err
			}
			a.out.Diff(p.Diff)
			a.log.Next("specvise approve", f.Path)
			return nil
		})
	}
	return c
}
