package report

import (
	"fmt"
	"math"
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/budget"
)

// Audit is how well the agents' contexts were used. A nil figure was not reported by any agent.
type Audit struct {
	Runs   []AgentRun `json:"runs"`
	Calls  int        `json:"calls"`
	Tokens *int       `json:"tokens"`
	Cost   *float64   `json:"cost"`
	// Delegated is the share of tokens that subagents used, among the calls that say.
	Delegated *float64 `json:"delegated"`
	Models    Models   `json:"models"`
}

// Models are worked out from formulas. They are not measurements.
type Models struct {
	// FreshTokens sums each implementer's starting context. OneConversationTokens is the same sum
	// if each had also had to carry all the earlier ones.
	FreshTokens           int `json:"fresh_tokens"`
	OneConversationTokens int `json:"one_conversation_tokens"`
	// Compounded is Q·V^T: the accuracy to expect if errors had compounded over T tasks, of which a share V passed first time.
	Q          float64 `json:"q"`
	V          float64 `json:"v"`
	T          int     `json:"t"`
	Compounded float64 `json:"compounded"`
}

// AgentRun is one implementer's process.
type AgentRun struct {
	Task    string `json:"task"`
	Attempt int    `json:"attempt"`
	Agent   string `json:"agent"`
	// Score is such as "4/5", or "?/5" if a metric could not be measured.
	Score    string   `json:"score"`
	Metrics  []Metric `json:"metrics"`
	Estimate int      `json:"estimate"`
	Peak     int      `json:"peak"` // 0 if unknown
	Budget   int      `json:"budget"`
}

// Metric is one of M1 to M5. Its Value is nil if it could not be measured, and a miss has a Remedy.
type Metric struct {
	ID     string   `json:"id"`
	Name   string   `json:"name"`
	Value  *float64 `json:"value"`
	Remedy string   `json:"remedy,omitempty"`
}

func auditOf(calls *journal.Journal) Audit {
	a := Audit{Runs: []AgentRun{}}
	var delegated, ofTokens, carried int
	for _, e := range calls.Calls() {
		usage := e.Call.Usage
		tokens := usage.InputTokens + usage.OutputTokens
		a.Calls++
		if tokens > 0 {
			a.Tokens = plus(a.Tokens, tokens)
		}
		if usage.Cost != nil {
			a.Cost = plus(a.Cost, *usage.Cost)
		}
		if usage.DelegatedTokens != nil {
			delegated, ofTokens = delegated+*usage.DelegatedTokens, ofTokens+tokens
		}
		if e.Call.Role == agent.Implement {
			a.Runs = append(a.Runs, scoreRun(e))
			a.Models.FreshTokens, a.Models.OneConversationTokens = a.Models.FreshTokens+e.Call.Estimate, a.Models.OneConversationTokens+e.Call.Estimate+carried
			carried += max(usage.PeakContext, e.Call.Estimate) - budget.Overhead
		}
	}
	a.Delegated = ratio(delegated, ofTokens)
	return a
}

func (r Reports) audit(q float64) Audit {
	a, firstTime := auditOf(r.Journal), 0
	a.Models.Q = q
	for _, u := range r.Plan.Units {
		h := r.Journal.History(u.ID, u.Hash)
		if h.Attempts > 0 && (r.Branch.IsDone(u) || len(h.Refusals) > 0) {
			a.Models.T++
			if len(h.Refusals) == 0 {
				firstTime++
			}
		}
	}
	a.Models.V = float64(firstTime) / float64(max(a.Models.T, 1))
	a.Models.Compounded = q * math.Pow(a.Models.V, float64(a.Models.T))
	return a
}

func plus[T int | float64](sum *T, more T) *T {
	if sum != nil {
		more += *sum
	}
	return &more
}

func ratio(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func scoreRun(e journal.PastCall) AgentRun {
	c := e.Call
	var used, resets, accuracy, kept *float64
	if touched, all := 0, 0; c.Usage.ReadsKnown {
		for file, size := range c.Named {
			all += size
			if slices.Contains(c.Usage.Touched, file) {
				touched += size
			}
		}
		used = ratio(touched, all)
	}
	if c.Usage.Compactions != nil {
		resets = new(float64(*c.Usage.Compactions + e.Restarts))
	}
	if c.Usage.PeakContext > 0 {
		accuracy = ratio(c.Usage.PeakContext, c.Estimate)
	}
	if e.Result != nil {
		kept = ratio(len(slices.DeleteFunc(slices.Clone(e.Result.Constraints), func(c result.Criterion) bool { return c.Verdict != result.Met })), len(e.Result.Constraints))
	}
	run := AgentRun{Task: e.Task, Attempt: e.Attempt, Agent: c.Agent, Estimate: c.Estimate, Peak: c.Usage.PeakContext, Budget: c.Budget}
	passed, measured := 0, true
	add := func(name string, value *float64, low, high float64, remedy string) {
		m := Metric{ID: fmt.Sprintf("M%d", len(run.Metrics)+1), Name: name, Value: value}
		switch {
		case value == nil:
			measured = false
		case *value < low || *value > high:
			m.Remedy = remedy
		default:
			passed++
		}
		run.Metrics = append(run.Metrics, m)
	}
	add("share of the named files used", used, 0.7, 1, "name only the files that the task needs in Files:")
	add("compactions and restarts", resets, 0, 1, "split the task")
	add("actual over estimated context", accuracy, 0.8, 1.3, "make Files: name what the task really reads")
	add("constraints respected", kept, 0.9, 1, "give each constraint a consequence, a Protect: or a Keep:")
	add("minutes", new(c.Seconds/60), 0, 35, "plan at a finer granularity")
	run.Score = "?/5"
	if measured {
		run.Score = fmt.Sprintf("%d/5", passed)
	}
	return run
}
