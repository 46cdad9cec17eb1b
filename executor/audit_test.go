package executor

import (
	"testing"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
)

func TestAuditScoresOnlyWhatItMeasured(t *testing.T) {
	call := journal.Call{Seconds: 600, Estimate: 1000, Named: map[string]int{"a": 600, "b": 400}, Usage: agent.Usage{
		ReadsKnown: true, Touched: []string{"a"}, Compactions: new(0), PeakContext: 1200,
	}}
	result := &journal.Result{Constraints: []journal.Criterion{{Verdict: met}}}
	if run := scoreRun(journal.Event{Call: &call}, 1, result); run.Score != "4/5" || *run.Metrics[0].Value != 0.6 || run.Metrics[0].Remedy == "" {
		t.Errorf("with 60%% of the files used: %+v", run)
	}
	call.Usage.Compactions = nil
	if run := scoreRun(journal.Event{Call: &call}, 0, result); run.Score != "?/5" || run.Metrics[1].Value != nil {
		t.Errorf("with compactions unknown: %+v", run)
	}
}
