package lint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/consult"
	"example.com/specvise/internal/agent/review"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// Review is what came of an agent's review of one feature.
type Review struct {
	Path string `json:"path"`
	// Kept counts the findings that were proved, whether or not they are switched off.
	Kept int `json:"kept"`
	// Dropped says of each other finding why it is not proved.
	Dropped []string `json:"dropped"`
	// Cached says that the agent had reviewed the same text before, and was not called.
	Cached bool `json:"cached"`
}

// Unresolved returns the findings of a feature's last review whose quotations are still there, the gravest first, under
// the config that applies to it and without the baseline. Each hint is the finding's question. It calls no agent.
func Unresolved(f *spec.Feature) ([]Finding, error) {
	c, err := config.Load(f.Dir())
	if err != nil {
		return nil, err
	}
	return (&project{Config: c}).unresolved(f), nil
}

func (p *project) unresolved(f *spec.Feature) (findings []Finding) {
	for _, finding := range p.settle(f, review.Unresolved(p.Config, f)) {
		if isReviewRule(finding.Rule) {
			findings = append(findings, withSource(finding))
		}
	}
	return findings
}

func isReviewRule(id string) bool { return strings.HasPrefix(id, review.Family+"/") }

// addReviews reviews the features that were linted, one after another, since each call costs money.
func (r *Report) addReviews(ctx context.Context, from *finder) error {
	jobs := slices.DeleteFunc(slices.Clone(from.jobs), func(j *job) bool { return len(j.report.Files) == 0 || isGuide(j.layout.Path) })
	for i, j := range jobs {
		f, err := from.loader.Read(j.layout)
		if err != nil { // what it lacks would be taken for gaps
			r.Refused = append(r.Refused, fault.At(j.layout.Path, 0, "not reviewed, because part of it cannot be read", "correct that file first"))
			continue
		}
		choice := j.project.Named(agent.Lint, from.opts.Agent, from.opts.AgentCommand)
		result, err := review.Run(ctx, j.project.Config, f, dismissals(f), choice, func() {
			from.opts.sayf("The agent is reviewing %s (%d of %d)…", f.Path, i+1, len(jobs))
		})
		if result.Unstored != nil {
			from.opts.sayf("The review could not be cached, so approve and interview will not see it: %v", result.Unstored)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			r.addReview(j.project, f, result)
			continue
		}
		refusal, goOn := reviewFailure(f.Path, err, len(jobs)-i-1)
		r.Refused = append(r.Refused, refusal)
		if !goOn {
			break
		}
	}
	return nil
}

func (o Options) sayf(format string, args ...any) {
	if o.Progress != nil {
		o.Progress(fmt.Sprintf(format, args...))
	}
}

// addReview reports on all of the feature, whichever of its files were asked for: it has been paid for.
func (r *Report) addReview(p *project, f *spec.Feature, result review.Result) {
	r.Reviews = append(r.Reviews, Review{Path: f.Path, Kept: len(result.Findings), Dropped: result.Dropped, Cached: result.Cached})
	r.reviewed = append(r.reviewed, f.Files...)
	for _, finding := range p.settle(f, result.Findings) {
		r.Findings = append(r.Findings, detached(finding))
		if !slices.Contains(f.Files, finding.Path) {
			r.reviewed = append(r.reviewed, finding.Path)
		}
	}
}

// reviewFailure words a failed review, and says whether that of the next feature could go better.
func reviewFailure(path string, err error, left int) (refusal *fault.Error, goOn bool) {
	refusal = &fault.Error{Path: path, Cause: "not reviewed: " + err.Error(), Err: err}
	failed, ran := errors.AsType[*consult.ReplyError](err)
	switch {
	case !ran:
	case failed.Failure == agent.BadLogin:
		refusal.Hint = "log in to the agent, and run the command again"
	case failed.Failure == agent.UsageLimit, failed.Failure == agent.Overloaded:
		refusal.Hint, refusal.Kind = "run the command again later; finished reviews are cached", fault.Waiting
	default:
		refusal.Hint = "run the command again, or try another agent; finished reviews are cached"
		return refusal, true
	}
	if left > 0 {
		refusal.Path = fmt.Sprintf("%s and %d more", path, left)
	}
	return refusal, false
}

// settle turns a review into findings of its rules, and applies the suppressions and the config's severities.
func (p *project) settle(f *spec.Feature, proved []review.Finding) []rules.Finding {
	var found []rules.Finding
	for _, raised := range proved {
		parts := []string{strings.TrimSuffix(raised.Problem, ".")}
		for _, other := range raised.Others {
			parts = append(parts, fmt.Sprintf(`see %s:%d "%s"`, other.Path, other.Line, other.Text))
		}
		finding := about(review.Family+"/"+raised.Kind, raised.Place, strings.Join(parts, "; "))
		finding.Hint, finding.ID = raised.Question, raised.ID()
		found = append(found, finding)
	}
	return p.withSeverities(excuse(f, found, true))
}

// dismissals are the suppressions of a review's rules.
func dismissals(f *spec.Feature) (dismissed []review.Dismissal) {
	all, _ := suppressionsOf(f)
	for _, s := range all {
		if isReviewRule(s.rule) {
			dismissed = append(dismissed, review.Dismissal{Comment: s.comment, Of: s.scope})
		}
	}
	return dismissed
}

// Dismiss excuses a finding of a feature's last review with a comment in the file, which a team and later reviews then share.
func Dismiss(path, id, reason string) error {
	f, err := spec.Load(path)
	if err != nil {
		return err
	}
	standing, err := Unresolved(f)
	at := slices.IndexFunc(standing, func(finding Finding) bool { return finding.ID == id })
	if err != nil || at < 0 {
		return err
	}
	finding := standing[at]
	reason = strings.NewReplacer("--", "–", ">", "›").Replace(sentence.OneLine(reason + " (of: " + sentence.Shorten(finding.Hint, 160) + ")"))
	for _, ignore := range ignoresFor(finding.Finding) {
		content, err := finding.Place.Doc.Apply(ignore.with(reason))
		if changed, _ := f.With(finding.Path, content); err == nil && len(dismissals(changed)) > len(dismissals(f)) {
			return atomicfile.Swap(finding.Path, f.Bytes(finding.Path), content)
		}
	}
	return fault.At(finding.Path, finding.Line, "no comment can stand there", "set the finding aside with --update-baseline")
}
