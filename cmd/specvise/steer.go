package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"example.com/specvise/executor"
)

// steering is something that a person does to one task. The commands and the board share them.
type steering func(ctx context.Context, feature, task, text string) (outcome string, err error)

func accept(ctx context.Context, feature, task, _ string) (string, error) {
	landed, err := executor.Accept(ctx, feature, task)
	if landed {
		return task + " is done.", err
	}
	return task + " is accepted. The run checks it against the branch as it is now, and lands it.", err
}

func retry(ctx context.Context, feature, task, note string) (string, error) {
	return task + " will be tried again.", executor.Retry(ctx, feature, task, note)
}

func skip(ctx context.Context, feature, task, _ string) (string, error) {
	return task + " is skipped.", executor.Skip(ctx, feature, task)
}

func answer(ctx context.Context, feature, task, text string) (string, error) {
	return task + " has its answer.", executor.Answer(ctx, feature, task, text)
}

func rollback(ctx context.Context, feature, task, _ string) (string, error) {
	ids, err := executor.Rollback(ctx, feature, task)
	return "Rolled back " + strings.Join(ids, ", ") + ".", err
}

func (a *app) steerCommands() []*cobra.Command {
	var note string
	command := func(use, short, example string, do steering) *cobra.Command {
		c := &cobra.Command{Use: use, Short: short}
		c.Example = "  specvise " + c.Name() + " specs/link-expiry T2" + example
		c.RunE = func(c *cobra.Command, args []string) error {
			outcome, err := do(c.Context(), args[0], args[1], note+strings.Join(args[2:], " "))
			if err == nil {
				a.out.Line(outcome)
				a.log.Next("specvise run", args[0])
			}
			return err
		}
		return c
	}
	var rewriteTests bool
	again := command("retry FEATURE TASK", "Give a task fresh attempts, or ask for changes", " --note 'use the existing clock'",
		func(ctx context.Context, feature, task, note string) (string, error) {
			if rewriteTests {
				return task + " will be tried again. Run it with --oracle to have its tests written anew.", executor.RewriteTests(ctx, feature, task, note)
			}
			return retry(ctx, feature, task, note)
		})
	again.Flags().BoolVar(&rewriteTests, "rewrite-tests", false, "throw out the tests that the oracle wrote for the task")
	again.Flags().StringVar(&note, "note", "", "`TEXT` for the agent's next brief")
	return []*cobra.Command{
		command("accept FEATURE TASK", "Land a paused task, or tick a manual one", "", accept),
		again,
		command("skip FEATURE TASK", "Reject a task, and go on without it", "", skip),
		command("answer FEATURE TASK TEXT...", "Reply to an agent's question", " 'Use UTC'", answer),
		command("rollback FEATURE TASK", "Revert a task and those that build on it", "", rollback),
	}
}
