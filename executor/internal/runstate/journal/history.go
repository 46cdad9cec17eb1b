package journal

import (
	"cmp"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/distinct"
)

// History is what has happened to one version of a task.
type History struct {
	Attempts int // those begun under any version, which numbers them
	Failures int // those that count against the limit
	Failed   bool
	Skipped  bool
	Accepted bool
	// WasUnconfined says that some attempt ran outside the sandbox.
	WasUnconfined bool

	Active  *Active
	Wait    *Wait
	Landing *Work // which may not have reached the branch
	// Finished is work that needs no implementer: nothing has been found wrong with it yet.
	Finished *Finished
	// Said is what came with the last implementation, whatever became of that.
	Said result.Checkpoint

	Baseline  result.Baseline
	Discarded []string         // the files of an oracle's tests that a person threw out
	BuildOn   string           // the commit that the next attempt starts from
	Left      string           // what became of an interrupted attempt's work
	Findings  []string         // of the last attempt that failed
	Commands  []string         // that it was found to break
	Guidance  []string         // what a person has said to it
	Result    *result.Result   // of the last attempt that got as far
	Landed    []result.Witness // of the last attempt that passed

	Questions int
	Refusals  []Refusal
}

// Active is an attempt that has begun and not ended.
type Active struct {
	Home, Base string
	// Implementing says that its workspace holds an implementer's work, which is not kept yet.
	Implementing bool
}

// Wait is what a person has yet to deal with: paused work, questions or an obstacle.
type Wait struct {
	Paused    *Work
	Questions []string
	Obstacle  string
}

// Paused returns the work that waits to be accepted, or nil.
func (h History) Paused() *Work {
	if h.Wait == nil {
		return nil
	}
	return h.Wait.Paused
}

// OnlyReviewed returns the last refusal if a reviewer made it, of work that was green and is still kept.
func (h History) OnlyReviewed() *Refusal {
	if n := len(h.Refusals); n > 0 && h.Active == nil && h.Wait == nil {
		if last := h.Refusals[n-1]; strings.HasSuffix(last.Stage, "-review") && last.BuildOn != "" && last.BuildOn == h.BuildOn && last.Result != nil {
			return &last
		}
	}
	return nil
}

// With adds what a record says of a task, at the version that has this hash. Either part may be nil.
func (h History) With(landed *record.Landed, open *record.Open, hash string) History {
	if landed != nil && landed.Result != nil {
		h.Result, h.Attempts = landed.Result, max(h.Attempts, landed.Attempts)
		if h.Baseline.Red == nil {
			h.Baseline.Red = landed.Result.Red
		}
	}
	if landed != nil || open == nil || open.Hash != hash {
		return h
	}
	h.Failed, h.Skipped, h.BuildOn = h.Failed || open.Failed, h.Skipped || open.Skipped, cmp.Or(h.BuildOn, open.Work)
	h.Guidance = distinct.Append(slices.Clone(open.Guidance), h.Guidance...)
	if len(h.Findings) == 0 {
		h.Findings = open.Findings
	}
	if h.Wait == nil && (len(open.Questions) > 0 || open.Obstacle != "") {
		h.Wait = &Wait{Questions: open.Questions, Obstacle: open.Obstacle}
	}
	return h
}

func (h History) after(e line) History {
	if e.Result != nil {
		h.Result = e.Result
	}
	if e.Reached != nil {
		h.Said = *e.Reached
	}
	h.Accepted = e.Kind == accepted
	h = h.finishedAfter(e)
	switch e.Kind {
	case red:
		h.Baseline.Red = e.Red
	case frozen:
		h.Baseline = result.Baseline{Red: e.Red, Oracle: &result.Tests{Commit: e.Commit, Files: e.Files, Claims: e.Claims, Guesses: e.Guesses}}
	case thawed:
		if h.Baseline.Oracle != nil {
			h.Discarded = slices.Concat(h.Discarded, h.Baseline.Oracle.Files)
		}
		h.Baseline = result.Baseline{}
	case started:
		h.Active, h.Landing, h.WasUnconfined = &Active{Home: e.Dir, Base: e.Commit}, nil, h.WasUnconfined || !e.IsConfined
	case implementing, reached:
		if h.Active != nil {
			h.Active = &Active{h.Active.Home, h.Active.Base, e.Kind == implementing}
		}
	case rejected:
		h.Failures++
		h.Active, h.Wait, h.Landing, h.Findings, h.BuildOn, h.Left = nil, nil, nil, e.Findings, e.Commit, ""
		h.Refusals = append(slices.Clip(h.Refusals), Refusal{e.Stage, e.Findings, e.Commands, e.Commit, e.Result})
		h.Commands = append(slices.Clip(h.Commands), e.Commands...)
	case interrupted:
		h.Active, h.Wait, h.Landing, h.BuildOn, h.Left = nil, nil, nil, cmp.Or(e.Commit, h.BuildOn), cmp.Or(e.Text, h.Left)
	case failed:
		h.Failed = true
	case asked:
		h.Active, h.Wait, h.BuildOn, h.Left = nil, &Wait{Questions: e.Findings, Obstacle: e.Text}, e.Commit, ""
		h.Questions += len(e.Findings)
	case paused:
		h.Active, h.Wait, h.BuildOn, h.Left = nil, &Wait{Paused: &Work{e.Commit, e.Text, e.Result}}, e.Commit, ""
	case passed:
		if e.Result != nil {
			h.Landed = e.Result.Witnesses
		}
		h.Said.Claims = nil // those tests will be in the base
		h.Active, h.Wait, h.Landing, h.Findings, h.BuildOn, h.Left = nil, nil, &Work{e.Commit, e.Text, e.Result}, nil, "", ""
	case answered, retried:
		h.Wait = nil
		if e.Text != "" {
			h.Guidance = append(slices.Clip(h.Guidance), e.Text)
		}
		if e.Kind == retried {
			h.Failures, h.Failed, h.Skipped, h.Landing = 0, false, false, nil
		}
	case skipped:
		h.Skipped, h.Wait = true, nil
	case reverted:
		return History{}
	}
	return h
}

// finishedAfter follows a finished implementation until something calls for an implementer again.
func (h History) finishedAfter(e line) History {
	switch {
	case e.Kind == reached && e.Reached != nil:
		h.Finished = &Finished{e.Commit, e.Text, *e.Reached}
	case h.Finished == nil:
	case e.Kind == retried && h.Landing != nil: // it is on the branch
		h.Finished = nil
	case e.Kind == implementing, e.Kind == thawed, e.Kind == retried && (e.Text != "" || h.Wait != nil || h.Skipped):
		h.BuildOn, h.Finished = h.Finished.Commit, nil
	case e.Kind == rejected, e.Kind == asked, e.Kind == interrupted && e.Commit != "", e.Kind == paused && e.Commit != h.Finished.Commit:
		h.Finished = nil
	}
	return h
}

// After returns the history as it is once some events have happened.
func (h History) After(events ...Event) History {
	for _, e := range events {
		h = h.after(e.line)
	}
	return h
}
