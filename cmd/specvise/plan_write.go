package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

// planning writes the task list of a feature as it was read once.
type planning struct {
	*app
	planFlags
	feature *spec.Feature
}

// plan proposes a task list and saves it. It starts again if the list changes under it.
func (a *app) plan(ctx context.Context, path string, f planFlags) (p *planner.Proposal, err error) {
	err = atomicfile.Retry(ctx, func() (err error) {
		w := planning{app: a, planFlags: f}
		if w.feature, err = f.load(path); err != nil {
			return err
		}
		if p, err = w.propose(ctx); err != nil {
			return err
		}
		if p, err = w.settleProblems(ctx, p); err != nil {
			return err
		}
		return w.save(ctx, p)
	})
	return p, err
}

func (f planFlags) editsList() bool { return f.update || f.annotate || f.refine != "" }

// load refuses to replace a list unasked, and lets an import begin a feature that has no files yet.
func (f planFlags) load(path string) (*spec.Feature, error) {
	feature, err := spec.Load(path)
	if err != nil && f.from != "" {
		if entries, _ := os.ReadDir(path); len(entries) == 0 && !strings.HasSuffix(path, ".md") || errors.Is(err, fs.ErrNotExist) {
			feature, err = planner.Empty(path), nil
		}
	}
	if err != nil || f.force || f.stdout || f.editsList() {
		return feature, err
	}
	return feature, planner.CheckNew(feature)
}

func (w planning) propose(ctx context.Context) (*planner.Proposal, error) {
	opts := w.options(ctx)
	switch {
	case w.update:
		return planner.Update(ctx, w.feature, opts)
	case w.annotate:
		return planner.Annotate(ctx, w.feature, opts)
	case w.refine != "":
		return planner.Refine(ctx, w.feature, w.refine, opts)
	case w.from != "":
		return planner.Import(w.feature, w.from, opts)
	}
	return planner.Plan(ctx, w.feature, opts)
}

func (w planning) options(ctx context.Context) planner.Options {
	opts := planner.Options{Granularity: w.granularity, Agent: w.agent, AgentCommand: w.command, Progress: w.log.Line}
	if w.forms.CanAsk() {
		opts.Ask = func(question string) (string, error) { return w.answerAgent(ctx, question) }
	}
	return opts
}

// answerAgent saves an answer at once, so that it outlives a plan that fails.
func (w planning) answerAgent(ctx context.Context, question string) (string, error) {
	answer, err := w.forms.Write(ctx, "The agent asks: "+question, "")
	if err != nil || answer == "" {
		return "", err
	}
	if w.stdout {
		w.log.Line("With --stdout, the answer is not saved in the spec.")
		return answer, nil
	}
	saved, err := planner.SaveAnswer(ctx, w.feature.Path, question, answer)
	if err == nil {
		w.log.Linef("Added the answer to the constraints in %s.", saved)
	}
	return answer, err
}

// settleProblems never lets a plan with problems through unless a person gives a reason.
func (w planning) settleProblems(ctx context.Context, p *planner.Proposal) (*planner.Proposal, error) {
	for len(p.Problems) > 0 {
		text, isRequest, err := w.askAboutProblems(ctx, p)
		switch {
		case err != nil:
			return nil, err
		case text == "":
			continue
		case !isRequest:
			return p, p.Accept(text)
		}
		revised, err := planner.Refine(ctx, p.Feature, text, w.options(ctx))
		if err != nil {
			return nil, err
		}
		revised.Diff, revised.Guesses = p.Diff+revised.Diff, append(p.Guesses, revised.Guesses...)
		p = revised
	}
	return p, nil
}

// askAboutProblems returns a request for the agent, or else why the plan will do as it is.
func (w planning) askAboutProblems(ctx context.Context, p *planner.Proposal) (text string, isRequest bool, err error) {
	const revise, accept = "How should it change?", "Why is it acceptable?"
	refusal := fault.At(p.Path, 0, "not saved: the agent's plan still has problems:", "run it again, plan offline, or pass --override REASON").
		With("  " + strings.Join(p.Problems, "\n  ")).WithKind(fault.Failed)
	if w.override != "" {
		return w.override, false, nil
	} else if !w.forms.CanAsk() {
		return "", false, refusal
	}
	w.log.Line(refusal.Detail)
	choice, err := w.forms.Choose(ctx, "The plan still has these problems.", form.Option{Label: "Tell the agent how to revise it", Value: revise},
		form.Option{Label: "Accept it, with a reason", Value: accept}, form.Option{Label: "Cancel"})
	if err != nil || choice == "" {
		return "", false, cmp.Or[error](err, refusal)
	}
	text, err = w.forms.Write(ctx, choice, "")
	return text, choice == revise, err
}

func (w planning) save(ctx context.Context, p *planner.Proposal) (err error) {
	isMerged := false
	switch {
	case w.stdout:
		w.out.Document(string(p.Content))
		return nil
	case w.editsList() && p.Diff == "":
		w.out.Linef("Nothing to change in %s.", p.Path)
		return workflow.KeepGuesses(p)
	case w.update: // costs nothing to work out again, if the list has changed
		if err = p.SaveOver(w.feature); err == nil {
			w.out.Diff(p.Diff)
		}
	case w.editsList():
		if w.out.Diff(p.Diff); !w.yes {
			if err := w.confirm(ctx, "Make these changes?"); err != nil {
				return err
			}
		}
		fallthrough
	default:
		isMerged, err = p.SaveMerged(w.feature)
	}
	if err != nil {
		return err
	}
	if isMerged {
		w.log.Linef("%s was edited meanwhile. That edit is kept too.", p.Path)
	}
	w.out.Linef("Wrote %s to %s.", render.Count(len(p.Feature.Tasks), "task"), p.Path)
	return workflow.KeepGuesses(p)
}
