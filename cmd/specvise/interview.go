package main

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/interview"
)

type interviewFlags struct {
	agentFlags
	notes, answers        string
	questions, accessible bool
	// mayOffer has the user's agent offered, where no flag names one.
	mayOffer bool
}

func (a *app) interviewCommand() *cobra.Command {
	f := interviewFlags{mayOffer: true}
	c := &cobra.Command{
		Use:   "interview FEATURE",
		Short: "Create or complete a spec by answering what it leaves open",
		Long: `Ask what a spec leaves open, and write the answers into it. FEATURE need not exist yet.

With an agent, it asks what a builder would have to guess, as a choice between the results of an
example. After a plan or a run it asks what the planner and the builders did guess.

It cannot be finished until concurrency, failure modes, error handling and rollback are answered.
Every answer is stored as it is given, so it can be stopped at any time.`,
		Example: "  specvise interview specs/link-expiry --notes idea.md\n  specvise interview specs/link-expiry --questions\n" +
			"  specvise interview specs/link-expiry --answers answers.yaml",
	}
	f.addAgentFlags(c, "that finds what a builder would guess, drafts from the notes and follows up")
	c.Flags().StringVar(&f.notes, "notes", "", "sort this `FILE` of notes, or a PRD, into the spec")
	c.Flags().BoolVar(&f.questions, "questions", false, "print the open questions as JSON")
	c.Flags().StringVar(&f.answers, "answers", "", "take answers from this YAML or JSON `FILE`, by question id; - is standard input")
	c.Flags().BoolVar(&f.accessible, "accessible", false, "ask in plain lines, for a screen reader (also ACCESSIBLE=1)")
	format := formatFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		f.questions = f.questions || *format == "json"
		path, err := a.interview(c.Context(), args[0], f)
		switch {
		case err != nil, f.questions:
		case isPlanned(path):
			a.log.Next("specvise approve", path)
		default:
			a.log.Next("specvise plan", path)
		}
		return err
	}
	return c
}

// interview returns the feature's path, and an error unless the interview is complete.
func (a *app) interview(ctx context.Context, path string, f interviewFlags) (string, error) {
	s, err := workflow.OpenInterview(ctx, path, f.notes)
	a.forms.Accessible = a.forms.Accessible || f.accessible
	if err == nil && f.mayOffer && f.answers == "" && !f.questions && !s.HasOffered() {
		f.agentFlags, err = a.adviserFor(ctx, agent.Interview, f.agentFlags)
	}
	if err != nil {
		return "", err
	}
	consult := a.adviser(ctx, s, f.agentFlags)
	nothingToAsk := len(s.Questions()) == 0 || s.IsComplete() && !f.accessible
	var refusals []*interview.Refusal
	switch {
	case f.answers != "":
		refusals, err = a.answerFromFile(ctx, s, f, consult)
	case f.questions || nothingToAsk && !f.named() && !a.forms.CanAsk():
		err = consult()
	case !a.forms.CanAsk() && !f.accessible:
		return "", fault.New("there is no terminal to ask on", "pass --questions to list what is open, and --answers FILE to answer").WithKind(fault.Waiting)
	default:
		err = a.converse(ctx, s, consult)
	}
	if err == nil && f.questions {
		err = a.out.JSONUnder("questions", s.Questions())
	}
	for _, r := range refusals {
		a.log.Linef("Not taken: %v", r)
	}
	for _, q := range s.Questions() {
		if q.IsChallenge() && !f.questions {
			a.log.Linef("%s: %s", q.ID, q.Because)
		}
	}
	open := slices.DeleteFunc(s.Questions(), func(q interview.Question) bool { return q.Optional })
	switch {
	case err != nil:
		return "", err
	case len(refusals) > 0:
		return "", exitWith(fault.Failed)
	case len(open) > 0:
		return "", fault.At(s.Path(), 0, render.Count(len(open), "question")+" still open", "answer with `specvise interview "+suggest.ShellWord(path)+"`").WithKind(fault.Waiting)
	case f.answers == "" && s.HasUnsaved():
		return "", fault.At(s.Path(), 0, "every question is answered, but the answers are not in the spec yet",
			"run `specvise interview "+suggest.ShellWord(path)+"` in a terminal, or pass --answers with an empty file").WithKind(fault.Waiting)
	}
	return s.Path(), nil
}

// adviser returns what calls the agent whenever the interview has work for one, until it fails.
func (a *app) adviser(ctx context.Context, s *interview.Session, f agentFlags) func() error {
	isUsable := f.named()
	return func() error {
		if !isUsable || !s.WantsAdvice() {
			return nil
		}
		if s.HasAdvice() {
			a.log.Linef("The agent is reading your answers…")
		} else {
			a.log.Linef("The agent is reading the repository…")
		}
		if err := s.Consult(ctx, f.agent, f.command); err != nil && ctx.Err() == nil {
			a.log.Linef("Going on without the agent: %v", err)
			isUsable = false
		}
		return ctx.Err()
	}
}

func (a *app) answerFromFile(ctx context.Context, s *interview.Session, f interviewFlags, consult func() error) ([]*interview.Refusal, error) {
	answers, err := interview.ReadAnswers(f.answers, a.in)
	if err != nil {
		return nil, err
	}
	refusals, err := s.AnswerAll(answers)
	if err == nil {
		err = consult()
	}
	if err != nil {
		return nil, err
	}
	shown := a.out
	if f.questions {
		shown = a.log
	}
	return refusals, saveAnswers(ctx, s, shown)
}

// saveAnswers lays the stored answers over the spec as it is now, and shows the change.
func saveAnswers(ctx context.Context, s *interview.Session, shown *render.Printer) error {
	return atomicfile.Retry(ctx, func() error {
		changes, err := s.Changes()
		if err != nil {
			return err
		}
		if err := s.Save(changes); err != nil {
			return err
		}
		for _, c := range changes {
			shown.Diff(c.Diff)
		}
		return nil
	})
}

func (a *app) converse(ctx context.Context, s *interview.Session, consult func() error) error {
	if err := s.Conduct(ctx, a.forms, consult); err != nil {
		a.log.Linef("Your answers are kept. Run the same command to go on.")
		if errors.Is(err, io.EOF) {
			return exitWith(fault.Waiting)
		}
		return err
	}
	changes, err := s.Changes()
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		if changes, err = a.confirmChanges(ctx, s, changes); err != nil || changes == nil {
			return err
		}
	}
	if err := s.Save(changes); err != nil {
		return err
	}
	for _, c := range changes {
		a.out.Linef("Wrote %s.", c.Path)
	}
	if len(changes) == 0 && s.IsComplete() {
		a.out.Linef("Nothing is open in %s.", s.Path())
	}
	return nil
}

// confirmChanges returns the changes to save, as the person has edited them, or none if they are to wait.
func (a *app) confirmChanges(ctx context.Context, s *interview.Session, changes []interview.Change) ([]interview.Change, error) {
	for {
		for _, c := range changes {
			a.out.Diff(c.Diff)
		}
		for _, line := range s.Dropped() {
			a.out.Linef("Left out of the spec: %s", line)
		}
		choice, err := a.forms.Choose(ctx, "Make these changes?", form.Option{Label: "Yes, save them", Value: "save"},
			form.Option{Label: "Let me edit them first", Value: "edit"}, form.Option{Label: "Not now; keep my answers for later"})
		if err != nil || choice == "" {
			return nil, err
		}
		if choice == "save" {
			return changes, nil
		}
		for i := range changes {
			if err := changes[i].Edit(func(copied string) error { return a.edit(ctx, copied, 0) }); err != nil {
				a.log.Error(err)
			}
		}
	}
}
