package agent

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/acp-go-sdk"

	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/testenv"
)

const claudeWork = `{"type":"system","subtype":"init","model":"m"}
{"type":"assistant","message":{"id":"1","content":[{"type":"text","text":"401: usage limit"}],"usage":{"input_tokens":10,"cache_read_input_tokens":90}}}
{"type":"assistant","message":{"id":"1","content":[{"type":"tool_use","name":"Read","input":{"file_path":"/repo/a.go"}}],"usage":{"input_tokens":10,"cache_read_input_tokens":90}}}
{"type":"user","message":{"content":"plain text"}}
not JSON
{"type":"assistant","parent_tool_use_id":"t","message":{"id":"2","content":[{"type":"tool_use","name":"Edit","input":{"file_path":"/elsewhere/b.go"}}],"usage":{"input_tokens":500}}}
{"type":"system","subtype":"compact_boundary"}
`

const claudeDone = `{"type":"result","subtype":"success","result":"So: {\"a\":1}","total_cost_usd":0.5,"usage":{"input_tokens":100,"output_tokens":5},` +
	`"modelUsage":{"m":{"inputTokens":10,"cacheReadInputTokens":90,"outputTokens":5,"contextWindow":1000},"small":{"inputTokens":500,"outputTokens":7}}}`

const codexWork = `{"type":"thread.started","thread_id":"t-1"}
{"type":"error","message":"Quota exceeded, says a warning"}
{"type":"item.started","item":{"type":"command_execution","command":"make\nmore"}}
{"type":"item.completed","item":{"type":"file_change","changes":[{"path":"/repo/a.go"}]}}
{"type":"item.completed","item":{"type":"agent_message","text":"{\"a\":1}"}}
`

const codexDone = `{"type":"turn.completed","usage":{"input_tokens":30,"output_tokens":3}}`

const codexSession = `{"type":"turn_context","payload":{"model":"m"}}
{"payload":{"type":"token_count","info":{"total_token_usage":{"input_tokens":90},"last_token_usage":{"input_tokens":90},"model_context_window":100}}}
{"type":"compacted"}
{"payload":{"type":"token_count","info":null}}
{"payload":{"type":"token_count","info":{"total_token_usage":{"input_tokens":95,"output_tokens":4},"last_token_usage":{"input_tokens":5}}}}`

var acpWork = acpUpdates(
	`"agent_message_chunk","content":{"type":"text","text":"{\"early\":1}"}`,
	`"tool_call","toolCallId":"1","title":"write","kind":"edit","status":"pending"`,
	`"tool_call_update","toolCallId":"1","status":"in_progress","locations":[{"path":"/repo/a.go"}]`,
	`"tool_call_update","toolCallId":"1","status":"completed"`,
	`"usage_update","used":70,"size":100`,
	`"agent_message_chunk","content":{"type":"text","text":"{\"a\""}`,
	`"agent_message_chunk","content":{"type":"text","text":":1}"}`,
	`"usage_update","used":20,"size":100,"cost":{"amount":0.5,"currency":"USD"}`,
)

func acpUpdates(updates ...string) string {
	var lines strings.Builder
	for _, update := range updates {
		lines.WriteString(`{"method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":` + update + "}}}\n")
	}
	return lines.String()
}

// reader turns all that a program printed into a result.
type reader func(req Request, output string, end ending) Result

func readClaude(req Request, output string, end ending) Result {
	s := &claudeStream{req: req}
	for line := range strings.Lines(output) {
		s.read([]byte(line), func() {})
	}
	return s.result(end)
}

func readCodex(req Request, output string, end ending) Result {
	s := &codexStream{req: req}
	for line := range strings.Lines(output) {
		s.read([]byte(line), func() {})
	}
	return s.result(end)
}

// readACP plays the SDK's part, which is to decode the last response.
func readACP(req Request, output string, end ending) Result {
	s := newACPStream(req)
	turn := acpTurn{err: errors.New("no answer")}
	for line := range strings.Lines(output) {
		var response struct{ Result acp.PromptResponse }
		if s.read([]byte(line)) == acpResponse && json.Unmarshal([]byte(line), &response) == nil && response.Result.StopReason != "" {
			turn = acpTurn{response: response.Result}
		}
	}
	return s.result(end, turn)
}

const acpDone = `{"id":3,"result":{"stopReason":"end_turn"}}`

func TestStreamsOfFinishedWork(t *testing.T) {
	for name, c := range map[string]struct {
		read                reader
		output, said, usage string
	}{
		"claude": {readClaude, claudeWork + claudeDone, "401: usage limit|read a.go|edit /elsewhere/b.go",
			`{"model":"m","input_tokens":600,"output_tokens":12,"delegated_tokens":507,"peak_context":100,"window":1000,"compactions":1,"cost":0.5,"touched":["a.go"],"reads_known":true}`},
		"codex": {readCodex, codexWork + codexDone, `Quota exceeded, says a warning|run make|edit a.go|{"a":1}`,
			`{"input_tokens":30,"output_tokens":3,"touched":["a.go"]}`},
		"acp": {readACP, acpWork + acpDone, `{"early":1}|edit a.go|{"a":1}`,
			`{"peak_context":70,"window":100,"cost":0.5,"touched":["a.go"]}`},
	} {
		t.Run(name, func(t *testing.T) {
			var said []string
			result := c.read(Request{Dir: "/repo", Say: func(line string) { said = append(said, line) }}, c.output, ending{})
			if result.Failure != "" || string(result.Reply) != `{"a":1}` || strings.Join(said, "|") != c.said {
				t.Errorf("got %+v, and it said %q", result, said)
			}
			wantUsage(t, result.Usage, c.usage)
		})
	}
}

func TestStreamsOfFailures(t *testing.T) {
	claudeFailed := func(cause, status string) string {
		return claudeWork + `{"type":"assistant","error":"` + cause + `"}` + "\n" +
			`{"type":"result","subtype":"success","is_error":true,"terminal_reason":"api_error","api_error_status":` + status + `}`
	}
	codexFailed := func(message string) string {
		return codexWork + `{"type":"turn.failed","error":{"message":"` + message + `"}}`
	}
	acpFailed := func(fields string) string { return acpWork + `{"id":3,"error":{"message":"no",` + fields + `}}` }
	for name, c := range map[string]struct {
		read   reader
		output string
		exit   proc.Exit
		want   Failure
	}{
		"claude without a result":  {readClaude, claudeWork, proc.Exit{}, Crashed},
		"claude with a bad status": {readClaude, claudeWork + claudeDone, proc.Exit{Code: 1}, Crashed},
		"claude interrupted":       {readClaude, claudeWork + `{"type":"result","subtype":"error_during_execution"}`, proc.Exit{}, Crashed},
		"claude stopped":           {readClaude, claudeWork, proc.Exit{TimedOut: true}, TimedOut},
		"claude without a key":     {readClaude, claudeFailed("authentication_failed", "null"), proc.Exit{}, BadLogin},
		"claude without credit":    {readClaude, claudeFailed("billing_error", "400"), proc.Exit{}, UsageLimit},
		"claude throttled":         {readClaude, claudeFailed("rate_limit", "429"), proc.Exit{}, Overloaded},
		"claude unreachable":       {readClaude, claudeFailed("unknown", "null"), proc.Exit{}, Overloaded},
		"claude refused":           {readClaude, claudeFailed("unknown", "400"), proc.Exit{}, Crashed},
		"codex without an end":     {readCodex, codexWork, proc.Exit{}, Crashed},
		"codex 401":                {readCodex, codexFailed("unexpected status 401 Unauthorized"), proc.Exit{}, BadLogin},
		"codex 503":                {readCodex, codexFailed("unexpected status 503: Quota exceeded"), proc.Exit{}, Overloaded},
		"codex quota":              {readCodex, codexFailed("Quota exceeded."), proc.Exit{}, UsageLimit},
		"codex otherwise":          {readCodex, codexFailed("no room"), proc.Exit{}, Crashed},
		"acp without an answer":    {readACP, acpWork, proc.Exit{}, Crashed},
		"acp stopped":              {readACP, acpWork, proc.Exit{TimedOut: true}, TimedOut},
		"acp out of tokens":        {readACP, acpWork + `{"id":3,"result":{"stopReason":"max_tokens"}}`, proc.Exit{}, Crashed},
		"acp without a login":      {readACP, acpFailed(`"code":-32000`), proc.Exit{}, BadLogin},
		"acp 429":                  {readACP, acpFailed(`"code":429`), proc.Exit{}, Overloaded},
		"acp internal error":       {readACP, acpFailed(`"code":-32603`), proc.Exit{}, Crashed},
	} {
		result := c.read(Request{Dir: "/repo"}, c.output, ending{Exit: c.exit})
		if result.Failure != c.want || result.Detail == "" || result.Reply != nil || !slices.Equal(result.Usage.Touched, []string{"a.go"}) {
			t.Errorf("%s: got %+v, want %s", name, result, c.want)
		}
	}
}

func TestCodexResetTime(t *testing.T) {
	now := time.Date(2030, time.March, 4, 9, 0, 0, 0, time.FixedZone("east", 3600))
	for message, want := range map[string]string{
		"or try again at 1:06 PM.":               "2030-03-04T13:07:00+01:00",
		"Try again at Mar 21st, 2030 12:00 AM.":  "2030-03-21T00:01:00+01:00",
		"Try again later, not at 10:00 AM today": "0001-01-01T00:00:00Z",
	} {
		if got := codexResetTime(message, now).Format(time.RFC3339); got != want {
			t.Errorf("%s: got %s, want %s", message, got, want)
		}
	}
}

func TestCodexSession(t *testing.T) {
	home := t.TempDir()
	testenv.Write(t, home, "sessions/2030/01/02/rollout-x-t-1.jsonl", codexSession)
	var found, missing Usage
	found.addCodexSession(home, "t-1")
	wantUsage(t, found, `{"model":"m","input_tokens":95,"output_tokens":4,"peak_context":90,"window":100,"compactions":1}`)
	missing.addCodexSession(home, "*")
	wantUsage(t, missing, `{}`)
}

func TestCapturedStreams(t *testing.T) {
	corpus := os.Getenv("SPECVISE_CORPUS")
	if corpus == "" {
		t.Skip("SPECVISE_CORPUS is not set")
	}
	readCapturedACP := func(req Request, capture string, end ending) Result {
		var output strings.Builder
		for line := range strings.Lines(capture) {
			var entry struct {
				From string
				Msg  json.RawMessage
			}
			if json.Unmarshal([]byte(line), &entry) == nil && entry.From == "agent" {
				output.Write(append(entry.Msg, '\n'))
			}
		}
		return readACP(req, output.String(), end)
	}
	readers := map[string]reader{"claude": readClaude, "codex": readCodex, "gemini": readCapturedACP, "opencode": readCapturedACP}
	for want, names := range map[Failure]string{
		"":         "claude-ok claude-compact claude-subagent claude-subagent-bg claude-429-after codex-ok codex-429-after codex-compact gemini-acp-ok opencode-acp-ok",
		BadLogin:   "claude-401 claude-nokey codex-401 codex-nokey gemini-acp-401",
		UsageLimit: "claude-usagelimit claude-credit codex-usagelimit codex-quota",
		Overloaded: "claude-429 claude-500 claude-529 codex-429 codex-500 codex-529 gemini-acp-429 gemini-acp-500 opencode-acp-500",
		Crashed:    "claude-sigint claude-sigterm claude-toolong claude-maxturns claude-budget codex-sigint codex-toolong gemini-acp-cancel opencode-acp-cancel",
	} {
		for name := range strings.FieldsSeq(names) {
			capture, err := os.ReadFile(filepath.Join(corpus, "..", "streams", name+".jsonl"))
			if err != nil {
				t.Fatal(err)
			}
			program, _, _ := strings.Cut(name, "-")
			if got := readers[program](Request{Dir: "/repo"}, string(capture), ending{}); got.Failure != want {
				t.Errorf("%s: got %q (%s), want %q", name, got.Failure, got.Detail, want)
			}
		}
	}
}

func fuzzReader(f *testing.F, read reader, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, output string) {
		result := read(Request{Dir: "/repo", Say: func(line string) {
			if len(line) > 2*mostSaid || strings.Contains(line, "\n") {
				t.Errorf("it said %q", line)
			}
		}}, output, ending{})
		if result.Failure != "" && result.Reply != nil || len(result.Detail) > 2*mostDetail {
			t.Errorf("got %+v", result)
		}
		for _, path := range result.Usage.Touched {
			if !filepath.IsLocal(path) {
				t.Errorf("%q is outside the workspace", path)
			}
		}
	})
}

func FuzzClaudeStream(f *testing.F) {
	fuzzReader(f, readClaude, claudeWork+claudeDone, `{"type":"system","subtype":"api_retry","attempt":2,"error":"authentication_failed"}`)
}

func FuzzCodexStream(f *testing.F) {
	fuzzReader(f, readCodex, codexWork+codexDone, `{"type":"turn.failed","error":{"message":"Quota exceeded. Try again at 1:06 PM."}}`)
}

func FuzzACPStream(f *testing.F) {
	fuzzReader(f, readACP, acpWork+acpDone, `{"id":1,"error":{"code":-32603,"data":{"errorName":"APIError"}}}`)
}

func FuzzCodexSession(f *testing.F) {
	f.Add(codexSession)
	f.Fuzz(func(t *testing.T, session string) {
		var u Usage
		for line := range strings.Lines(session) {
			before := u
			u.addCodexRecord([]byte(line))
			if u.PeakContext < before.PeakContext || u.InputTokens < before.InputTokens {
				t.Fatalf("%+v shrank to %+v", before, u)
			}
		}
	})
}
