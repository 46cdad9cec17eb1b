package main

import (
	"context"
	"errors"
	"slices"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/internal/agent/review"
	"example.com/specvise/interview"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// settle takes a person through the findings of a feature's review that still stand, the gravest first.
func (a *app) settle(ctx context.Context, path string) error {
	for seen := map[string]bool{}; ; {
		f, err := spec.Load(path)
		if err != nil {
			return err
		}
		standing, err := lint.Unresolved(f)
		at := slices.IndexFunc(standing, func(finding lint.Finding) bool { return !seen[finding.ID] })
		if err != nil || at < 0 {
			return err
		}
		finding := standing[at]
		seen[finding.ID] = true
		a.log.Linef("")
		a.log.Findings(standing[at : at+1])
		choice, err := a.forms.Choose(ctx, "Settle it now?", form.Option{Label: "Answer the question", Value: "answer"}, form.Option{Label: "Open it in my editor", Value: "edit"},
			form.Option{Label: "Dismiss it, with a reason", Value: "dismiss"}, form.Option{Label: "Leave it", Value: "leave"}, form.Option{Label: "Leave all the rest"})
		if err != nil || choice == "" {
			return err
		}
		if err := a.settleOne(ctx, path, finding, choice); ctx.Err() != nil || errors.Is(err, context.Canceled) {
			return err
		} else if err != nil { // such as an answer that decides nothing
			a.log.Error(err)
			delete(seen, finding.ID)
		}
	}
}

func (a *app) settleOne(ctx context.Context, path string, finding lint.Finding, choice string) error {
	switch choice {
	case "edit":
		return a.edit(ctx, finding.Path, finding.Line)
	case "leave":
		return nil
	}
	text, err := a.forms.Write(ctx, map[string]string{"answer": finding.Hint, "dismiss": "Why is it no defect? This goes into the file, as a comment."}[choice], "")
	if err != nil || text == "" {
		return err
	} else if choice == "dismiss" {
		return lint.Dismiss(path, finding.ID, text)
	}
	session, err := interview.Open(path, "")
	if err == nil {
		err = session.Answer(review.QuestionID(finding.Hint), text)
	}
	if err != nil {
		return err
	}
	return saveAnswers(ctx, session, a.log)
}
