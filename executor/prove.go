package executor

import (
	"context"
	"slices"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/work"
)

func checksOf(criteria []work.Criterion) []string {
	var checks []string
	for _, c := range criteria {
		checks = append(checks, c.Checks...)
	}
	slices.Sort(checks)
	return slices.Compact(checks)
}

// takeRed runs, once, the checks that this unit is the first to work towards.
func (a *attempt) takeRed(ctx context.Context) error {
	commands := checksOf(slices.Concat(a.unit.Opens, a.unit.Due))
	if len(commands) == 0 || a.history(a.unit).Red != nil {
		return nil
	}
	a.reportf(a.unit.ID, StepRed, "running its checks before the work")
	red, err := a.outcomes(ctx, a.base, commands)
	if err != nil {
		return err
	}
	return a.record(a.unit, journal.Event{Type: journal.Red, Red: red})
}

func (a *attempt) outcomes(ctx context.Context, tree string, commands []string) (map[string]string, error) {
	checks, err := a.gate.Run(ctx, a.base, tree, commands...)
	outcomes := map[string]string{}
	for _, c := range checks {
		outcomes[c.Command] = string(c.Outcome)
	}
	return outcomes, err
}

// redBefore returns how each due check was red before the first work on its criterion, and whether any is red even now.
func (a *attempt) redBefore() (red map[string]gate.Outcome, stillRed bool) {
	red, own := map[string]gate.Outcome{}, a.history(a.unit).Red
	for _, c := range a.unit.Due {
		for _, command := range c.Checks {
			now := gate.Check{Outcome: gate.Outcome(own[command])}
			if stillRed = stillRed || now.IsRed(); now.IsRed() {
				red[command] = now.Outcome
			} else if then := (gate.Check{Outcome: gate.Outcome(a.history(c.Opener).Red[command])}); then.IsRed() {
				red[command] = then.Outcome
			}
		}
	}
	return red, stillRed
}

// pass puts the attempt's tree through the guard and the checks, and works out what they prove.
func (a *attempt) pass(ctx context.Context) error {
	change := &gate.Change{
		Base: a.base, From: a.from, Tree: a.tree, Approved: a.approved,
		Pinned: a.pinned, Protect: a.protect, Frozen: a.frozen(), Unlock: a.unit.Unlock, Expected: a.unit.Files,
	}
	v, err := a.gate.Guard(ctx, change)
	if err != nil {
		return err
	}
	red, stillRed := a.redBefore()
	if a.result.Files = changedPaths(change.Files); len(change.Files) == 0 && (stillRed || !a.opts.has(agent.SpecReview)) {
		v.Findings = append(v.Findings, "the agent changed nothing that git would commit")
	}
	if len(v.Findings) > 0 {
		a.refuse("guard", false, v.Findings...)
		return nil
	}
	a.reportf(a.unit.ID, StepGreen, "running its checks")
	// A check that was green already is only a Keep:, but must be green all the same.
	if err := a.gate.Green(ctx, a.base, a.tree, a.unit.Checks(), a.keeps(a.result.Files), &v); err != nil {
		return err
	}
	if len(v.Findings) > 0 {
		a.refuse("green", true, v.Findings...)
		return nil
	}
	if err := a.gate.Prove(ctx, change, red, &v); err != nil {
		return err
	}
	if len(v.Findings) > 0 {
		a.refuse("green", false, v.Findings...)
		return nil
	}
	for _, command := range a.unit.Checks() {
		if _, wasRed := red[command]; !wasRed {
			v.Warnings = append(v.Warnings, "`"+command+"` was not red before the work, so it proves nothing")
		}
	}
	a.proofs, a.result.Warnings = v.Proofs, v.Warnings
	a.settleEvidence()
	return nil
}

// keeps lists what must stay green: the config's and the spec's, and the checks of the done tasks
// that this one needs or whose files it touches. The others wait for the next sweep.
func (a *attempt) keeps(changed []string) []string {
	const mostNeighbours = 5
	keeps, neighbours := slices.Concat(a.config.Keep, a.unit.Keeps, a.history(a.unit).Commands), 0
	for _, done := range slices.Backward(a.doneUnits()) {
		result := a.history(done).Result
		if slices.Contains(a.unit.Needs, done) {
			keeps = append(keeps, done.Checks()...)
		} else if result != nil && neighbours < mostNeighbours && slices.ContainsFunc(result.Files, func(file string) bool { return slices.Contains(changed, file) }) {
			keeps, neighbours = append(keeps, done.Checks()...), neighbours+1
		}
	}
	return keeps
}

// frozen lists the files that oracles wrote for any task.
func (a *attempt) frozen() []string {
	var files []string
	for _, u := range a.plan.Units {
		if oracle := a.history(u).Oracle; oracle != nil {
			files = append(files, oracle.Files...)
		}
	}
	return files
}

// settleEvidence gives each criterion its best proof, and the unit the weakest of those.
func (a *attempt) settleEvidence() {
	var criteria []journal.Criterion
	evidence := Independent
	for _, c := range a.unit.Judged() {
		line := journal.Criterion{ID: c.ID}
		if i := slices.IndexFunc(a.result.Criteria, func(reviewed journal.Criterion) bool { return reviewed.ID == c.ID }); i >= 0 {
			line = a.result.Criteria[i]
		}
		best := gate.Unproved
		for _, command := range c.Checks {
			best = max(best, a.proofs[command])
		}
		citesTest := slices.ContainsFunc(line.Where, func(at string) bool { file, _ := splitCitation(at); return gate.IsTestSide(file, c.Checks) })
		switch {
		case best == gate.Independent:
			line.Evidence = string(Independent)
		case best == gate.SelfTested, best == gate.OnlyUnbuilt && citesTest:
			line.Evidence = string(SelfTested)
		default:
			line.Evidence = string(NoEvidence)
		}
		criteria, evidence = append(criteria, line), weakest(evidence, Evidence(line.Evidence))
	}
	a.result.Criteria, a.result.Evidence = criteria, string(evidence)
}

// verifyOnly is all the work of a verify or manual task: its checks, on the branch as it is. They
// may well have been green for long, so they are no evidence.
func (a *attempt) verifyOnly(ctx context.Context) (err error) {
	a.reportf(a.unit.ID, StepGreen, "running its checks")
	if a.tree, err = a.repo.Resolve(ctx, a.base+"^{tree}"); err != nil {
		return err
	}
	var v gate.Verdict
	if err := a.gate.Green(ctx, a.base, a.tree, slices.Concat(a.unit.Checks(), a.unit.Keeps), a.config.Keep, &v); err != nil {
		return err
	}
	if a.result.Warnings = v.Warnings; len(v.Findings) > 0 {
		a.refuse("green", false, v.Findings...)
	}
	a.settleEvidence()
	return nil
}
