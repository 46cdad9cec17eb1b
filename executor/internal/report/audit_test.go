package report

import (
	"testing"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/agent"
)

func TestAuditScoresOnlyWhatItMeasured(t *testing.T) {
	call := journal.Call{Seconds: 600, Estimate: 1000, Named: map[string]int{"a": 600, "b": 400}, Usage: agent.Usage{
		ReadsKnown: true, Touched: []string{"a"}, Compactions: new(0), PeakContext: 1200,
	}}
	kept := &result.Result{Constraints: []result.Criterion{{Verdict: result.Met}}}
	if run := scoreRun(journal.PastCall{Call: call, Restarts: 1, Result: kept}); run.Score != "4/5" || *run.Metrics[0].Value != 0.6 || run.Metrics[0].Remedy == "" {
		t.Errorf("with 60%% of the files used: %+v", run)
	}
	call.Usage.Compactions = nil
	if run := scoreRun(journal.PastCall{Call: call, Result: kept}); run.Score != "?/5" || run.Metrics[1].Value != nil {
		t.Errorf("with compactions unknown: %+v", run)
	}
}
