package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/resultfile"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/plan/work"
)

// LandResults is that of package executor.
func LandResults(ctx context.Context, path string, files []string, opts Options) (*report.Status, error) {
	r, err := openTrusted(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	return r.locked(ctx, func(ctx context.Context) error {
		receiver := receiver{worker: r.worker(1)}
		deliveries := receiver.read(files)
		for _, d := range deliveries {
			if err := receiver.receive(ctx, d); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				receiver.refuse(d.file, err)
			}
		}
		if report.Of(r.feature).Status(ctx).Outcome("") == state.Complete {
			return cmp.Or(sweepDispatched(ctx, r), receiver.err())
		}
		return receiver.err()
	})
}

// receiver takes in result files.
type receiver struct {
	worker

	refused  []string
	isFailed bool // and not merely waiting
}

type delivery struct {
	resultfile.File
	file string
	unit *work.Unit
}

func (r *receiver) refuse(file string, err error) {
	r.report.Say("", progress.Refused, err.Error())
	r.refused, r.isFailed = append(r.refused, file), r.isFailed || fault.KindOf(err) != fault.Waiting
}

func (r *receiver) err() error {
	if len(r.refused) == 0 {
		return nil
	}
	kind := map[bool]fault.Kind{true: fault.Failed, false: fault.Waiting}[r.isFailed]
	return r.feature.Fault("these did not land: "+strings.Join(r.refused, ", "), "the reasons are above, and COMMAND says where each task stands", "status").WithKind(kind)
}

func (r *receiver) read(files []string) (deliveries []delivery) {
	f := r.feature
	for _, file := range files {
		p, err := resultfile.Read(file)
		var u *work.Unit
		if err == nil {
			u, _ = f.Plan.Unit(p.Task)
		}
		if err == nil && (p.Feature != f.Key || u == nil) {
			err = fault.At(file, 0, "it is the result of "+p.Task+" of "+p.Feature+", which is no task of this plan", "land it with the plan that it was built from")
		}
		if err != nil {
			r.refuse(file, err)
		} else {
			deliveries = append(deliveries, delivery{p, file, u})
		}
	}
	slices.SortStableFunc(deliveries, func(a, b delivery) int {
		return slices.Index(f.Plan.Units, a.unit) - slices.Index(f.Plan.Units, b.unit)
	})
	return deliveries
}

// receive puts every file that it can read on record, with its cost. Work that does not land is kept for the task's next build.
func (r *receiver) receive(ctx context.Context, d delivery) error {
	f, u := r.feature, d.unit
	before := f.Branch.Notes(u)
	if slices.Contains(before.Received, d.ID()) {
		r.report.Say(u.ID, progress.Prepare, d.file+" was taken in before, so it changes nothing")
		return nil
	}
	if d.Commit != "" {
		if err := d.Unpack(ctx, f.Repo, d.file); err != nil {
			return err
		}
	}
	if file := r.unpushable(ctx, d); file != "" { // without a receipt, so that the file can still land elsewhere
		why := "it changes " + file + ", which this machine may not push"
		before.Open = &record.Open{Hash: u.Hash, Guidance: f.History(u).Guidance, Obstacle: why}
		f.Branch.Note(u, before)
		return cmp.Or[error](f.Branch.Save(ctx, "Record the result of "+u.ID),
			fault.At(d.file, 0, u.ID+" waits for a person: "+why, "on your own machine, retry it and land this file").WithKind(fault.Waiting))
	}
	notes := before.WithSpent(d.Run, d.Spent)
	notes.Received = append(slices.Clip(notes.Received), d.ID())
	f.Branch.Note(u, notes)
	if f.Branch.IsDone(u) {
		r.report.Say(u.ID, progress.Warning, "it is done already, so only the cost of "+d.file+" is recorded")
		return f.Branch.Save(ctx, "Record a second result of "+u.ID)
	}
	open := record.Open{Hash: u.Hash, Guidance: f.History(u).Guidance, Skipped: f.History(u).Skipped}
	if before.Open != nil && before.Open.Hash == u.Hash {
		open.Refusals, open.Work = before.Open.Refusals, before.Open.Work
	}
	refusal, err := r.try(ctx, d, &open)
	if err == nil && refusal != nil && open.Work != "" && open.Work == d.Commit {
		err = f.Repo.SetRef(ctx, f.Dir.WorkRef(u.ID), d.Commit)
	}
	if err != nil {
		f.Branch.Note(u, before) // the file may be landed again
	}
	if err != nil || refusal == nil {
		return err
	}
	notes.Open = &open
	f.Branch.Note(u, notes)
	return cmp.Or[error](f.Branch.Save(ctx, "Record the result of "+u.ID), refusal)
}

func (r *receiver) unpushable(ctx context.Context, d delivery) string {
	if globs := r.opts.Unpushable; len(globs) > 0 && d.Commit != "" && !r.feature.Branch.IsDone(d.unit) {
		// Every commit counts, since an earlier attempt is pushed with the last.
		files, _ := r.feature.Repo.List(ctx, "log", "-z", "--format=", "--name-only", "--no-renames", d.Commit, "--not", r.feature.Branch.Tip())
		if i := slices.IndexFunc(files, func(file string) bool { return glob.Any(globs, file) }); i >= 0 {
			return files[i]
		}
	}
	return ""
}

// try lands a delivery, or says why not and where that leaves its task.
func (r *receiver) try(ctx context.Context, d delivery, open *record.Open) (refusal *fault.Error, err error) {
	f, u := r.feature, d.unit
	const rebuilt = "its work is kept, and the task's next build goes on from it"
	refuse := func(cause, hint string, details []string) *fault.Error {
		return fault.At(d.file, 0, u.ID+" "+cause, hint).With(strings.Join(details, "\n"))
	}
	earlierWork := open.Work
	open.Work, open.Findings = cmp.Or(d.Commit, open.Work), d.Findings
	switch t := f.StatusOf(u); {
	case d.Approval != approvalHash(f):
		return refuse("was built under another approval", rebuilt, nil), nil
	case d.Ending == resultfile.Failed:
		open.Failed = true
		return refuse("failed on the machine that built it:", "retry or skip it, and push the branch", d.Findings), nil
	case d.Ending == resultfile.Waiting:
		if open.Questions = d.Questions; len(d.Questions) == 0 {
			open.Obstacle = strings.Join(d.Findings, "\n")
		}
		return refuse("waits for a person:", "answer or retry it, and push the branch", slices.Concat(d.Questions, d.Findings)).WithKind(fault.Waiting), nil
	case d.Ending == resultfile.Stopped:
		return refuse("was stopped before it was finished", rebuilt, nil).WithKind(fault.Waiting), nil
	case !t.Ready && t.Status != state.Failed:
		return refuse("is not ready to land: it is "+strings.TrimSuffix(string(t.Status)+", and "+t.Reason, ", and "), rebuilt, nil), nil
	}
	tree, conflicts, err := carry(ctx, f.Repo, f.Branch.Tip(), d.Commit)
	if err != nil {
		return nil, err
	}
	job := r.job(u)
	if conflicts = slices.DeleteFunc(conflicts, func(path string) bool { return slices.Contains(job.ApprovedFiles.Paths, path) }); len(conflicts) > 0 {
		return refuse("was built on an older tip, and conflicts with what has landed since in "+strings.Join(conflicts, ", "), rebuilt, nil), nil
	}
	if d.Base != job.Base {
		r.report.Say(u.ID, progress.Prepare, "it was built on an older tip, so it is gated together with what has landed since")
	}
	r.runner.Reached = func(string, result.Checkpoint) error { return nil } // the file holds the work
	r.isUnconfined = !d.IsConfined
	err = r.attempt(ctx, u, fresh(f, u, jobOf(job, d.File, tree, u)), func(o attempt.Outcome) error {
		open.Findings, open.Refusals = o.Findings, open.Refusals+1
		open.Failed = open.Refusals >= r.opts.Attempts
		if !o.BuildOn {
			open.Work = earlierWork
		}
		refusal = refuse("does not pass here, whatever the file says:", fmt.Sprintf("it fails for good once %d results of it have been refused", r.opts.Attempts), o.Findings)
		return f.Record(u, journal.NotVerified(o.Findings))
	})
	return refusal, err
}

// jobOf takes from a result file only the tree and what agents said. An oracle's tests count as the
// implementer's, since nothing shows who wrote them.
func jobOf(job attempt.Job, p resultfile.File, tree string, u *work.Unit) attempt.Job {
	job.Oracle, job.Baseline.Oracle, job.Reached = false, nil, p.Said
	job.Reached.Questions = nil
	if review := p.Said.SpecReview; review != nil && slices.ContainsFunc(u.Judged(), func(c work.Criterion) bool { return result.Find(review.Criteria, c.ID).Verdict == "" }) {
		job.Reached.SpecReview = nil
	}
	job.Reviews, job.MayMend, job.Stale = nil, false, nil
	if job.Reached.SpecReview != nil {
		job.Reviews = append(job.Reviews, agent.SpecReview)
	}
	if job.Reached.QualityReview != nil {
		job.Reviews = append(job.Reviews, agent.QualityReview)
	}
	if !p.NeededNoAgent {
		job.Tree = tree
	}
	return job
}

// sweepDispatched is the last sweep of a run. A task that it sends back is told why, on whichever machine builds it next.
func sweepDispatched(ctx context.Context, r *run) error {
	f := r.feature
	isClean, err := r.sweepLast(ctx, nil)
	if err != nil {
		return err
	} else if isClean {
		return r.tryMerge(ctx)
	}
	for _, u := range f.Plan.Units {
		if h, notes := f.History(u), f.Branch.Notes(u); !f.Branch.IsDone(u) && len(h.Findings) > 0 {
			notes.Open = &record.Open{Hash: u.Hash, Findings: h.Findings, Guidance: h.Guidance, Failed: len(notes.Received) >= r.opts.Attempts}
			f.Branch.Note(u, notes)
		}
	}
	return f.Branch.Save(ctx, "Record what the last sweep found")
}
