package planner

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/omission"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// Review is a feature on its way to approval: all that a person is agreeing to.
type Review struct {
	// Objections are the findings that stand in the way: errors, and risks that are unanswered.
	Objections []lint.Finding
	// Unresolved are the findings of the last `lint --agent` that still hold. They do not stand in the way.
	Unresolved []lint.Finding
	// IsAmendment says that it was approved before, and Difference how it has changed since.
	IsAmendment bool
	Difference  string

	Constraints []string
	// Commands run besides each unit's own: the config's and the constraints'.
	Commands []string
	Units    []Unit

	Score rules.Score
	// Criteria counts all the spec's, and Provable those with a check that can go from red to green.
	Provable, Criteria int
	// Suites are the commands whose tests can prove the others. Uncovered are those that the plan leaves out.
	Suites, Uncovered []string
	// Calls counts the agent's calls if every task passes first time, and Tokens estimates their size.
	Calls, Tokens int

	sizing
	units   [][]string
	earlier *approval.Lock
	kept    map[string]string
}

// Unit is what one agent will be given.
type Unit struct {
	ID    string
	Kind  spec.TaskKind
	Tasks []*spec.Task
	Needs []string
	// Covers holds its criteria, each under its requirement.
	Covers   []Coverage
	Files    []string
	Commands []string
	// Version changes when anything about the unit does.
	Version string
	// NeedsReview is false for a unit that is done, or is as it was at the last approval.
	NeedsReview bool
}

// Coverage is a requirement, with those of its criteria that a unit must prove. Each is an id and a text.
// A requirement that is its own criterion has none.
type Coverage struct {
	Requirement string
	Criteria    []string
}

// NewReview lints a feature and forms its units.
func NewReview(ctx context.Context, f *spec.Feature, opts ReviewOptions) (*Review, error) {
	err := work.CheckHasTasks(f)
	if err != nil {
		return nil, err
	}
	r := &Review{}
	// A damaged lock is simply replaced, but one from a later release is not.
	if r.earlier, err = approval.Read(f.Layout); err != nil && fault.KindOf(err) != fault.Waiting {
		return nil, err
	}
	locked := ""
	if r.earlier != nil {
		locked = string(r.earlier.Granularity)
	}
	if r.sizing, err = newSizing(f, opts.Granularity, f.Granularity(), locked); err != nil {
		return nil, err
	}
	if c := r.config; opts.Granularity+f.Granularity()+locked == "" {
		r.granularity = c.Grouping(f.TaskList.Dialect != spec.Native)
		r.limits = c.LimitsOf(r.granularity)
	}
	r.units = work.Group(f, r.granularity, r.limits, opts.Optional)
	if len(r.units) == 0 {
		return nil, fault.At(f.TaskList.Path, 0, "every task is optional or dropped", "pass --optional to take in the optional ones")
	}
	// A lock from another machine vouches for nothing, so all of it is shown.
	r.IsAmendment = r.earlier != nil && r.earlier.IsTrusted()
	if r.IsAmendment {
		r.Difference = r.earlier.Difference(ctx, f, r.config)
		// A person's splits and merges are kept for as long as the tasks are the same.
		isSame := slices.Equal(slices.Concat(r.earlier.Units...), slices.Concat(r.units...)) && slices.Equal(r.earlier.Done, r.doneIDs())
		if isSame && r.earlier.Granularity == r.granularity {
			r.units = r.earlier.Units
		}
	}
	if r.earlier != nil {
		r.kept = r.earlier.Reformatted(ctx, f)
	}
	findings, score, err := lint.Feature(f)
	if err != nil {
		return nil, err
	}
	for _, finding := range findings {
		if finding.Severity == rules.Error || finding.Severity == rules.Warning && strings.HasPrefix(finding.Rule, "risk/") {
			r.Objections = append(r.Objections, finding)
		}
	}
	if r.Unresolved, err = lint.Unresolved(f); err != nil {
		return nil, err
	}
	r.Score = score
	return r, r.describe()
}

func (r *Review) doneIDs() []string {
	return work.TaskIDs(slices.DeleteFunc(slices.Clone(r.feature.Tasks), func(t *spec.Task) bool { return !t.Done }))
}

func (r *Review) describe() error {
	c := r.config
	plan, err := work.NewPlan(r.feature, r.units, r.doneIDs())
	if err != nil {
		return err
	}
	r.Units, r.Commands = nil, distinct.Append(approval.SettingsOf(c).Commands(), work.ConstraintCommands(r.feature)...)
	r.Provable, r.Criteria = countProvable(plan, c.Keep)
	r.Suites = c.Keep
	r.Calls, r.Tokens = brief.Forecast{
		Reviews: c.Run.Reviews, Commands: slices.Concat(c.Build, c.Keep), Window: c.Window(), IsOpen: func(u *work.Unit) bool { return !u.Tasks[0].Done },
		Tokens: func(u *work.Unit) int {
			return budget.Overhead + budget.Tokens(brief.Implement(brief.Task{Feature: r.feature, Unit: u})) + r.tokensOf(u.Files)
		},
	}.Of(plan)
	_, uncovered := plan.Uncited()
	r.Uncovered = work.IDs(uncovered)
	r.Constraints = each.Of(r.feature.Constraints, func(c *spec.Statement) string { return c.ID + " " + c.Text })
	for _, u := range plan.Units {
		unit := Unit{ID: u.ID, Kind: u.Kind, Tasks: u.Tasks, Needs: work.UnitIDs(u.Needs), Files: u.Files, Commands: u.Checks(), Version: u.Hash}
		unit.Commands = distinct.Append(unit.Commands, slices.DeleteFunc(slices.Clone(u.Keeps), func(k string) bool { return slices.Contains(r.Commands, k) })...)
		for i, t := range u.Tasks {
			unit.NeedsReview = unit.NeedsReview || !r.IsAmendment && !t.Done || r.IsAmendment && r.earlier.Tasks[t.ID] != u.TaskHashes[i] && r.kept[t.ID] == ""
		}
		for _, criterion := range u.Judged() {
			if !criterion.Own {
				unit.cover(r.feature, criterion)
			}
		}
		r.Units = append(r.Units, unit)
	}
	return nil
}

func (u *Unit) cover(f *spec.Feature, c work.Criterion) {
	_, req := f.Statement(c.Requirement)
	heading := req.ID + " " + req.Text
	if req.Kind == spec.Passage {
		heading = sentence.Shorten(heading, 200)
	}
	if req.Kind != spec.Passage && req.Title != "" && req.Title != req.ID && req.Title != req.Text {
		heading = strings.TrimSuffix(req.ID+" "+req.Title+": "+req.Text, ": ")
	}
	i := slices.IndexFunc(u.Covers, func(c Coverage) bool { return c.Requirement == heading })
	if i < 0 {
		i, u.Covers = len(u.Covers), append(u.Covers, Coverage{Requirement: heading})
	}
	if c.ID != req.ID {
		u.Covers[i].Criteria = append(u.Covers[i].Criteria, strings.TrimPrefix(c.ID, req.ID+"/")+" "+c.Text)
	}
}

// LeftOut lists what the feature holds that none of the units will do.
func (r *Review) LeftOut() []omission.Omission {
	return omission.OfPlan(r.feature, slices.Concat(r.units...))
}

// Split parts a unit in two. For a unit of one task that edits the task list, and the proposal is
// returned for the caller to save and review anew; otherwise it is nil.
func (r *Review) Split(i int) (*Proposal, error) {
	ids := r.units[i]
	if len(ids) == 1 {
		return SplitTask(r.feature, ids[0], nil)
	}
	at := work.SplitPoint(r.Units[i].Tasks)
	if at == 0 {
		return nil, fault.New(ids[0]+" writes tests that fail until the rest is done, so they stay together", "edit the task list if that is wrong")
	}
	r.units = slices.Replace(slices.Clone(r.units), i, i+1, ids[:at], ids[at:])
	return nil, r.describe()
}

// Merge joins a unit with the next. In our dialect that edits the task list, as Split does.
func (r *Review) Merge(i int) (*Proposal, error) {
	if i+1 == len(r.units) {
		return nil, fault.New(r.units[i][0]+" is the last task", "merge from the one before it")
	}
	if r.feature.TaskList.Dialect == spec.Native {
		return MergeTasks(r.feature, r.units[i][0], r.units[i+1][0])
	}
	if a, b := r.Units[i].Tasks[0], r.Units[i+1].Tasks[0]; a.Done != b.Done || a.Kind != b.Kind {
		return nil, fault.New(a.ID+" and "+b.ID+" cannot be merged", "both must be of one kind, and both open or both done")
	}
	r.units = slices.Replace(slices.Clone(r.units), i, i+2, slices.Concat(r.units[i], r.units[i+1]))
	return nil, r.describe()
}

// countProvable counts all the spec's criteria, and those with a check that can go from red to green.
// A plan with no spec behind it is judged by its tasks' own text.
func countProvable(plan *work.Plan, keeps []string) (provable, all int) {
	isProvable := map[string]bool{}
	var own []work.Criterion
	for _, u := range plan.Units {
		for _, c := range u.Judged() {
			isProvable[c.ID] = u.Kind == spec.CodeTask && !u.Tasks[0].Done && slices.ContainsFunc(c.Checks, func(check string) bool {
				return !isGreenAlready(check, slices.Concat(keeps, u.Keeps))
			})
			own = append(own, c)
		}
	}
	criteria := plan.SpecCriteria()
	if len(criteria) == 0 {
		criteria = own
	}
	for _, c := range criteria {
		if isProvable[c.ID] {
			provable++
		}
	}
	return provable, len(criteria)
}

// isGreenAlready goes by the command alone, since nothing is run before it is approved. A whole suite is taken to pass.
func isGreenAlready(check string, keeps []string) bool {
	_, cannotFail := shell.AlwaysGreen(check)
	return cannotFail || slices.Contains(keeps, check) || testrun.RunsWholeSuite(check)
}
