package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/atomicfile"
	"example.com/specvise/internal/fault"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

type planFlags struct {
	agentFlags
	granularity, refine, from, override  string
	force, stdout, update, annotate, yes bool
}

func (a *app) planCommand() *cobra.Command {
	var f planFlags
	c := &cobra.Command{
		Use:   "plan FEATURE",
		Short: "Cut a spec into tasks",
		Long:  "Write the feature's task list. It works offline unless an agent is named.",
		Example: "  specvise plan specs/link-expiry --granularity fine\n  specvise plan specs/link-expiry --update\n" +
			"  specvise plan specs/link-expiry --agent claude --refine 'do the migration first'",
		Args: asInUse,
	}
	granularityFlag(c, &f.granularity, "task size (default medium)")
	f.addAgentFlags(c, "that reads the repository and plans")
	c.Flags().BoolVar(&f.force, "force", false, "replace a task list that exists")
	c.Flags().BoolVar(&f.stdout, "stdout", false, "print the task list and save nothing")
	c.Flags().BoolVar(&f.update, "update", false, "bring the list in line with an edited spec, keeping ids, ticks and hand edits")
	c.Flags().BoolVar(&f.annotate, "annotate", false, "propose the Check:, Covers:, Needs:, Files: and Kind: bullets that are missing")
	c.Flags().StringVar(&f.refine, "refine", "", "have the agent change the list as this `TEXT` asks")
	c.Flags().StringVar(&f.from, "from", "", "import this Task Master or Blackbird JSON `FILE`")
	c.Flags().BoolVar(&f.yes, "yes", false, "save what --annotate or --refine proposes without asking")
	c.Flags().StringVar(&f.override, "override", "", "save an agent's plan despite its problems, for this `REASON`")
	c.MarkFlagsMutuallyExclusive("update", "annotate", "refine", "from")
	c.RunE = func(c *cobra.Command, args []string) error {
		path, err := a.plan(c.Context(), args[0], f)
		if err == nil && !f.stdout {
			a.log.Next("specvise approve", path)
		}
		return err
	}
	return c
}

// plan returns the feature's path.
func (a *app) plan(ctx context.Context, path string, f planFlags) (planned string, err error) {
	err = atomicfile.Retry(ctx, func() error {
		planned, err = a.planOnce(ctx, path, f)
		return err
	})
	return planned, err
}

func (a *app) planOnce(ctx context.Context, path string, f planFlags) (string, error) {
	feature, err := spec.Load(path)
	if entries, _ := os.ReadDir(path); err != nil && f.from != "" && (errors.Is(err, fs.ErrNotExist) || len(entries) == 0 && !strings.HasSuffix(path, ".md")) {
		feature, err = planner.Empty(path), nil
	}
	if err != nil {
		return "", err
	}
	edits := f.update || f.annotate || f.refine != ""
	if err := planner.CheckNew(feature); err != nil && !f.force && !f.stdout && !edits {
		return "", err
	}
	p, err := a.propose(ctx, feature, f)
	if err == nil {
		p, err = a.settleProblems(ctx, p, f)
	}
	switch {
	case err != nil:
		return "", err
	case f.stdout:
		a.out.Document(string(p.Content))
		return feature.Path, nil
	case edits && p.Diff == "":
		a.out.Linef("Nothing to change in %s.", p.Path)
		return feature.Path, nil
	case f.update: // costs nothing to work out again, if the list has changed
		if err = p.SaveOver(feature); err == nil {
			a.out.Diff(p.Diff)
		}
	case edits:
		a.out.Diff(p.Diff)
		err = a.saveProposal(ctx, p, feature, !f.yes)
	default:
		err = a.saveProposal(ctx, p, feature, false)
	}
	if err != nil {
		return "", err
	}
	a.out.Linef("Wrote %s to %s.", render.Count(len(p.Feature.Tasks), "task"), p.Path)
	return feature.Path, nil
}

func (a *app) saveProposal(ctx context.Context, p *planner.Proposal, read *spec.Feature, ask bool) error {
	if ask {
		if err := a.confirm(ctx, "Make these changes?", "--yes"); err != nil {
			return err
		}
	}
	merged, err := p.SaveMerged(read)
	if merged && err == nil {
		a.log.Linef("%s was edited meanwhile. That edit is kept too.", p.Path)
	}
	return err
}

func (a *app) planOptions(ctx context.Context, feature *spec.Feature, f planFlags) planner.Options {
	opts := planner.Options{Granularity: f.granularity, Agent: f.agent, AgentCommand: f.command, Progress: func(line string) { a.log.Linef("%s", line) }}
	if a.forms.CanAsk() {
		opts.Ask = func(question string) (string, error) { return a.askForAgent(ctx, feature.Path, question, f) }
	}
	return opts
}

// askForAgent saves an answer at once, so that it outlives a plan that fails.
func (a *app) askForAgent(ctx context.Context, path, question string, f planFlags) (string, error) {
	answer, err := a.forms.Write(ctx, "The agent asks: "+question, "")
	if err != nil || strings.TrimSpace(answer) == "" {
		return "", err
	}
	if f.stdout {
		a.log.Linef("With --stdout, the answer is not saved in the spec.")
		return answer, nil
	}
	saved, err := planner.SaveAnswer(ctx, path, question, answer)
	if err == nil {
		a.log.Linef("Added the answer to the constraints in %s.", saved)
	}
	return answer, err
}

func (a *app) propose(ctx context.Context, feature *spec.Feature, f planFlags) (*planner.Proposal, error) {
	switch opts := a.planOptions(ctx, feature, f); {
	case f.update:
		return planner.Update(ctx, feature, opts)
	case f.annotate:
		return planner.Annotate(ctx, feature, opts)
	case f.refine != "":
		if f.named() {
			a.log.Linef("The agent is revising the plan…")
		}
		return planner.Refine(ctx, feature, f.refine, opts)
	case f.from != "":
		return planner.Import(feature, f.from, opts)
	default:
		return planner.Plan(ctx, feature, opts)
	}
}

// settleProblems never lets a plan with problems through unless a person gives a reason.
func (a *app) settleProblems(ctx context.Context, p *planner.Proposal, f planFlags) (*planner.Proposal, error) {
	for len(p.Problems) > 0 {
		refusal := fault.At(p.Path, 0, "not saved: the agent's plan still has problems:", "run it again, plan offline, or pass --override REASON").
			With("  " + strings.Join(p.Problems, "\n  ")).Exit(fault.Failed)
		if f.override != "" {
			return p, p.Accept(f.override)
		}
		if !a.forms.CanAsk() {
			return nil, refusal
		}
		a.log.Linef("%s", refusal.Detail)
		choice, err := a.forms.Choose(ctx, "The plan still has these problems.", form.Option{Label: "Tell the agent how to revise it", Value: "How should it change?"},
			form.Option{Label: "Accept it, with a reason", Value: "Why is it acceptable?"}, form.Option{Label: "Cancel"})
		if err != nil || choice == "" {
			return nil, cmp.Or[error](err, refusal)
		}
		text, err := a.forms.Write(ctx, choice, "")
		if err == nil && text != "" && strings.HasPrefix(choice, "How") {
			diff := p.Diff
			if p, err = planner.Refine(ctx, p.Feature, text, a.planOptions(ctx, p.Feature, f)); err == nil {
				p.Diff = diff + p.Diff
			}
		} else {
			f.override = text
		}
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

// confirm returns an error unless a person says yes. Without a terminal it names the flag that does.
func (a *app) confirm(ctx context.Context, question, flag string) error {
	if !a.forms.CanAsk() {
		return fault.New("nothing was changed, because there is no terminal to ask on", "pass "+flag).Exit(fault.Waiting)
	}
	yes, err := a.forms.Confirm(ctx, question, "Yes", "No")
	if err == nil && !yes {
		return fault.New("nothing was changed", "").Exit(fault.Waiting)
	}
	return err
}
