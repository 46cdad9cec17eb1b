package main

import (
	"cmp"
	"context"
	"errors"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"example.com/specvise/cmd/specvise/internal/board"
	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/executor"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/config"
)

// boardKeys binds the board's keys to the operations of the commands.
type boardKeys struct {
	*app
	chosen agentFlags // until the board is closed
	runs   backgroundRuns
}

func (a *app) board(ctx context.Context) error {
	// The board takes interrupts itself, since one that is meant for an editor must not end its runs.
	ctx, cancel := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM, syscall.SIGHUP)
	k := &boardKeys{app: a, runs: backgroundRuns{ctx: ctx}}
	defer k.runs.group.Wait()
	defer cancel()
	actions := slices.Concat(taskActions(), k.featureActions())
	for i, action := range actions {
		if action.Outside {
			actions[i].Do = k.lingering(action)
		}
	}
	return board.Run(ctx, a.in, a.log, repositoryRoot(), actions, &k.runs)
}

func taskActions() []board.Action {
	on := func(do steering) func(context.Context, board.Selection, string) (string, error) {
		return func(ctx context.Context, s board.Selection, text string) (string, error) {
			return do(ctx, s.Path, s.Task.ID, text)
		}
	}
	offers := func(move string) func(board.Selection) bool {
		return func(s board.Selection) bool {
			return s.Stage >= workflow.Run && s.Status != nil && s.Status.Offers(s.Task, move)
		}
	}
	return []board.Action{
		{Key: "a", Name: "accept", Applies: offers("accept"), Do: on(accept)},
		{Key: "w", Name: "answer", Applies: offers("answer"), Ask: "Your answer to TASK:", Do: on(answer)},
		{Key: "t", Name: "retry", Applies: offers("retry"), Do: on(retry)},
		{Key: "c", Name: "request changes", Applies: offers("request changes"), Ask: "What should change in TASK?", Do: on(retry)},
		{Key: "x", Name: "reject", Applies: offers("skip"), Confirm: "Reject TASK, and go on without it?", Do: on(skip)},
		{Key: "u", Name: "roll back", Applies: offers("roll back"), Confirm: "Revert TASK and the tasks that build on it?", Do: on(rollback)},
	}
}

func (k *boardKeys) featureActions() []board.Action {
	at := func(stages ...workflow.Stage) func(board.Selection) bool {
		return func(s board.Selection) bool { return s.IsOpen && s.Err == nil && slices.Contains(stages, s.Stage) }
	}
	always := func(board.Selection) bool { return true }
	return []board.Action{
		{Key: "n", Name: "new feature", Applies: func(s board.Selection) bool { return !s.IsOpen }, Outside: true, Do: k.newFeature},
		{Key: "r", Name: "interview", Applies: at(workflow.Interview), Outside: true, Do: k.getReady},
		{Key: "r", Name: "plan", Applies: at(workflow.Plan), Outside: true, Do: k.getReady},
		{Key: "r", Name: "review and approve", Applies: at(workflow.Approve), Outside: true, Do: k.getReady},
		{Key: "r", Name: "run", Applies: at(workflow.Run), Outside: true, Do: k.startRun(false)},
		{Key: "R", Name: "run, pausing at each task", Applies: at(workflow.Run), Outside: true, Do: k.startRun(true)},
		{Key: "s", Name: "stop", Applies: at(workflow.Running), Do: stopRun},
		{Key: "p", Name: "refine plan", Applies: at(workflow.Approve, workflow.Run, workflow.Stuck), Ask: "How should the plan change?", Outside: true, Do: k.refine},
		{Key: "g", Name: "agent", Applies: always, Outside: true, Do: k.changeAgent},
		{Key: "e", Name: "edit spec", Applies: func(s board.Selection) bool { return s.Feature != nil }, Outside: true, Do: k.editSpec},
		{Key: "o", Name: "edit config", Applies: always, Outside: true, Do: k.editConfig},
	}
}

// lingering leaves an action's error on the screen, with all that was printed before it, until it has been read.
func (k *boardKeys) lingering(action board.Action) func(context.Context, board.Selection, string) (string, error) {
	return func(ctx context.Context, s board.Selection, text string) (string, error) {
		outcome, err := action.Do(ctx, s, text)
		if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, errNotStarted) {
			return outcome, nil
		}
		if _, isSaid := errors.AsType[alreadySaid](err); !isSaid {
			k.log.Error(err)
		}
		_, _ = k.forms.Choose(ctx, "That is as far as it went.", form.Option{Label: "Back to the board"})
		return "", nil
	}
}

func (k *boardKeys) newFeature(ctx context.Context, _ board.Selection, _ string) (string, error) {
	from, err := k.askForNewFeature(ctx)
	if err != nil {
		return "", err
	}
	return k.getReady(ctx, board.Selection{Path: from.feature}, "")
}

func (k *boardKeys) getReady(ctx context.Context, s board.Selection, _ string) (string, error) {
	progress, err := k.prepare(ctx, startInput{feature: s.Path}, k.chosen)
	if err != nil || progress.Stage != workflow.Run {
		return "", err
	}
	return s.Path + " is ready to run.", nil
}

func (k *boardKeys) startRun(pause bool) func(context.Context, board.Selection, string) (string, error) {
	return func(ctx context.Context, s board.Selection, _ string) (string, error) {
		if err := k.offerCommit(ctx, s.Feature); err != nil {
			return "", err
		}
		opts := k.runOptions(ctx, runFlags{agentFlags: k.chosen})
		opts.Pause = pause
		opts.ChooseAgent = func(installed []string) (_, _ string, err error) {
			k.chosen, err = k.chooseAgent(ctx, installed)
			return k.chosen.agent, k.chosen.command, err
		}
		return "", k.runs.start(s.Path, opts)
	}
}

func stopRun(ctx context.Context, s board.Selection, _ string) (string, error) {
	return "You asked the run to stop. What has landed is kept.", executor.Stop(ctx, s.Path)
}

func (k *boardKeys) refine(ctx context.Context, s board.Selection, request string) (string, error) {
	if !k.chosen.named() {
		if _, err := k.changeAgent(ctx, s, ""); err != nil || !k.chosen.named() {
			return "", err
		}
	}
	_, err := k.plan(ctx, s.Path, planFlags{agentFlags: k.chosen, refine: request})
	return "", err
}

func (k *boardKeys) changeAgent(ctx context.Context, _ board.Selection, _ string) (string, error) {
	chosen, err := k.chooseAgent(ctx, agent.Installed())
	if err != nil || !chosen.named() {
		return "", err
	}
	k.chosen = chosen
	return "Until you quit, the agent is " + cmp.Or(chosen.agent, chosen.command) + ". To keep it, set `agent` in the config.", nil
}

func (k *boardKeys) editSpec(ctx context.Context, s board.Selection, _ string) (string, error) {
	return "", k.edit(ctx, cmp.Or(s.Feature.Spec, s.Feature.Docs[0]).Path, 0)
}

func (k *boardKeys) editConfig(ctx context.Context, _ board.Selection, _ string) (string, error) {
	if err := k.edit(ctx, filepath.Join(repositoryRoot(), config.FileName), 0); err != nil {
		return "", err
	}
	_, err := config.Load(".")
	return "", err
}
