package agent

import (
	"cmp"
	"strings"
	"time"
)

// claudeEvent is the fields that matter, of all types of event.
type claudeEvent struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`
	Model   string `json:"model"`
	Error   string `json:"error"`
	Attempt int    `json:"attempt"`
	Parent  string `json:"parent_tool_use_id"` // set in a subagent
	Message struct {
		ID      string        `json:"id"`
		Content []claudeBlock `json:"content"`
		Usage   claudeTokens  `json:"usage"`
	} `json:"message"`
	RateLimit struct {
		Status   string `json:"status"`
		ResetsAt int64  `json:"resetsAt"`
	} `json:"rate_limit_info"`

	IsError        bool                        `json:"is_error"`
	TerminalReason string                      `json:"terminal_reason"`
	APIError       string                      `json:"api_error"`
	APIStatus      int                         `json:"api_error_status"`
	Result         string                      `json:"result"`
	Cost           *float64                    `json:"total_cost_usd"`
	Usage          claudeTokens                `json:"usage"`
	ModelUsage     map[string]claudeModelUsage `json:"modelUsage"`
	Denials        []struct {
		Tool  string      `json:"tool_name"`
		Input claudeInput `json:"tool_input"`
	} `json:"permission_denials"`
}

type claudeBlock struct {
	Type  string      `json:"type"`
	Text  string      `json:"text"`
	Name  string      `json:"name"`
	Input claudeInput `json:"input"`
}

type claudeInput struct {
	FilePath string `json:"file_path"`
	Command  string `json:"command"`
	Pattern  string `json:"pattern"`
}

type claudeTokens struct {
	Input        int `json:"input_tokens"`
	CacheRead    int `json:"cache_read_input_tokens"`
	CacheWritten int `json:"cache_creation_input_tokens"`
	Output       int `json:"output_tokens"`
}

func (t claudeTokens) context() int { return t.Input + t.CacheRead + t.CacheWritten }

type claudeModelUsage struct {
	Input        int `json:"inputTokens"`
	CacheRead    int `json:"cacheReadInputTokens"`
	CacheWritten int `json:"cacheCreationInputTokens"`
	Output       int `json:"outputTokens"`
	Window       int `json:"contextWindow"`
}

// claudeStream reads what Claude Code prints.
type claudeStream struct {
	req   Request
	usage Usage
	final *Result

	lastMessage string // each block of a message repeats its id and usage
	lastError   string
	worked      bool
	refused     []string
	delegated   bool
	ownTokens   int
	limited     bool
	resetsAt    time.Time
}

func (s *claudeStream) read(line []byte, stop func()) {
	var e claudeEvent
	if !decodeEvent(line, &e) || s.final != nil && s.final.Failure == BadLogin {
		return
	}
	switch e.Type {
	case "system":
		s.system(e, stop)
	case "assistant":
		s.assistant(e)
	case "rate_limit_event":
		s.limited, s.resetsAt = e.RateLimit.Status == "rejected", time.Time{}
		if s.limited && e.RateLimit.ResetsAt > 0 {
			s.resetsAt = time.Unix(e.RateLimit.ResetsAt, 0)
		}
	case "result":
		s.total(e)
		s.final = s.verdict(e)
		for _, denial := range e.Denials {
			s.refused = noteRefusal(s.refused, s.req.Dir, strings.ToLower(denial.Tool), denial.Input.FilePath, cmp.Or(denial.Input.Command, denial.Input.Pattern))
		}
	}
}

func (s *claudeStream) system(e claudeEvent, stop func()) {
	switch e.Subtype {
	case "init":
		if s.usage.Compactions == nil {
			s.usage.Model, s.usage.Compactions, s.usage.ReadsKnown = e.Model, new(0), true
		}
	case "compact_boundary":
		s.usage.noteCompaction()
	case "api_retry":
		s.req.sayAction("retry after", e.Error)
		// The first retry comes within a second, and may carry a renewed token. The rest take minutes.
		if e.Error == "authentication_failed" && e.Attempt > 1 {
			s.final = failed(BadLogin, "the service refused its login")
			stop()
		}
	}
}

func (s *claudeStream) assistant(e claudeEvent) {
	s.worked = s.worked || e.Error == "" // an error is dressed as a message of the model
	if e.Parent != "" {
		s.delegated = true
	} else {
		s.lastError = e.Error
		s.usage.PeakContext = max(s.usage.PeakContext, e.Message.Usage.context())
	}
	if e.Message.ID != s.lastMessage { // stands in for the totals if no result comes
		s.lastMessage = e.Message.ID
		s.usage.InputTokens += e.Message.Usage.context()
	}
	for _, block := range e.Message.Content {
		switch {
		case block.Type == "text":
			s.req.sayText(block.Text)
		case block.Type != "tool_use":
		case block.Name == "Read":
			s.req.sayAction("read", s.usage.touch(s.req.Dir, block.Input.FilePath))
		case block.Name == "Edit" || block.Name == "Write":
			s.req.sayAction("edit", s.usage.touch(s.req.Dir, block.Input.FilePath))
		case block.Name == "Bash":
			s.usage.ReadsKnown = false // a command can read anything
			s.req.sayAction("run", block.Input.Command)
		default:
			s.req.sayAction(strings.ToLower(block.Name), block.Input.Pattern)
		}
	}
}

// total takes the sums by model, which unlike the result's own usage cover subagents and compaction.
func (s *claudeStream) total(e claudeEvent) {
	s.usage.Cost = e.Cost
	s.ownTokens += e.Usage.context() + e.Usage.Output
	if len(e.ModelUsage) == 0 {
		return
	}
	s.usage.InputTokens, s.usage.OutputTokens = 0, 0
	for _, m := range e.ModelUsage {
		s.usage.InputTokens += m.Input + m.CacheRead + m.CacheWritten
		s.usage.OutputTokens += m.Output
	}
	s.usage.Window, s.usage.DelegatedTokens = e.ModelUsage[s.usage.Model].Window, new(0)
	if s.delegated {
		s.usage.DelegatedTokens = new(max(0, s.usage.InputTokens+s.usage.OutputTokens-s.ownTokens))
	}
}

// verdict cannot go by the subtype alone, which is "success" when the service fails.
func (s *claudeStream) verdict(e claudeEvent) *Result {
	detail := cmp.Or(e.Result, "it stopped with "+cmp.Or(e.TerminalReason, e.Subtype))
	switch {
	case !e.IsError && e.Subtype == "success" && cmp.Or(e.TerminalReason, "completed") == "completed":
		return &Result{Reply: lastObject(e.Result)}
	case s.lastError == "authentication_failed":
		return failed(BadLogin, detail)
	case s.lastError == "billing_error" || e.APIError == "usage_limit_reached" || s.limited && s.lastError == "rate_limit":
		result := failed(UsageLimit, detail)
		result.ResetsAt = s.resetsAt
		return result
	case e.TerminalReason == "api_error" && e.APIStatus == 0 && (s.lastError == "unknown" || s.lastError == "server_error"):
		return failed(Overloaded, detail) // no answer at all
	}
	return failed(failureOfStatus(e.APIStatus), detail)
}

func (s *claudeStream) result(end ending) Result {
	result := end.judge(s.req, s.final)
	result.Usage, result.Idle, result.Refused = s.usage, !s.worked, s.refused
	return result
}
