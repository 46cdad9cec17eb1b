//go:build unix

package executor

import (
	"context"
	"encoding/json"
	"path/filepath"
	"testing"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/result"
)

func throughJSON[T any](t *testing.T, value T) (decoded T) {
	t.Helper()
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestAJobAndItsOutcomeSurviveJSON(t *testing.T) {
	t.Parallel()
	dir := project(t, "- **R1** The folder shall hold a note.\n  - Check: `grep -q hello note`\n", "- [ ] **T1** Write a note\n  - Covers: R1\n")
	r, err := openTrusted(t.Context(), filepath.Join(dir, "f"), Options{Reviews: []string{}, AgentCommand: "echo hello >note"})
	if err == nil {
		err = r.agents.choose(r.opts.roles(), true)
	}
	if err != nil {
		t.Fatal(err)
	}
	var o attempt.Outcome
	status, err := r.locked(t.Context(), func(ctx context.Context) (err error) {
		runner := r.worker(1).runner
		runner.Established = func(result.Baseline) error { return nil }
		runner.Implementing = func() error { return nil }
		runner.Reached = func(string, result.Checkpoint) error { return nil }
		o, err = runner.Run(ctx, throughJSON(t, r.job(r.feature.plan.Units[0])))
		return err
	})
	o = throughJSON(t, o)
	if err != nil || o.Ending != attempt.Passed || o.Result.Evidence != result.Independent || o.Baseline.Red["grep -q hello note"] != "fail" {
		t.Fatalf("error %v, outcome %+v", err, o)
	}
	if attempts := r.feature.reports().attempts(""); status.Count(Done) > 0 || len(attempts) > 0 {
		t.Errorf("the attempt itself landed or recorded something: %+v, %+v", status, attempts)
	}
}
