package agent

import "time"

// codexEvent is the fields that matter, of all types of event.
type codexEvent struct {
	Type   string `json:"type"`
	Thread string `json:"thread_id"`
	Item   struct {
		Type    string `json:"type"`
		Text    string `json:"text"`
		Command string `json:"command"`
		Changes []struct {
			Path string `json:"path"`
		} `json:"changes"`
	} `json:"item"`
	Usage   codexTokens `json:"usage"`
	Message string      `json:"message"`
	Error   struct {
		Message string `json:"message"`
	} `json:"error"`
}

type codexTokens struct {
	Input  int `json:"input_tokens"` // cached ones included
	Output int `json:"output_tokens"`
}

// codexStream reads what Codex prints.
type codexStream struct {
	req   Request
	usage Usage
	final *Result

	worked      bool
	thread      string
	lastMessage string
}

func (s *codexStream) read(line []byte, _ func()) {
	var e codexEvent
	if !decodeEvent(line, &e) {
		return
	}
	s.worked = s.worked || e.Item.Type != "" && e.Item.Type != "error"
	switch {
	case e.Type == "thread.started":
		s.thread = e.Thread
	case e.Type == "item.started" && e.Item.Type == "command_execution":
		s.req.sayAction("run", e.Item.Command)
	case e.Type == "item.completed" && e.Item.Type == "file_change":
		for _, change := range e.Item.Changes {
			s.req.sayAction("edit", s.usage.touch(s.req.Dir, change.Path))
		}
	case e.Type == "item.completed" && e.Item.Type == "agent_message":
		s.lastMessage = e.Item.Text
		s.req.sayText(e.Item.Text)
	case e.Type == "error": // may be no more than a retry
		s.req.sayText(e.Message)
	case e.Type == "turn.completed":
		s.usage.InputTokens, s.usage.OutputTokens = e.Usage.Input, e.Usage.Output
		s.final = &Result{Reply: lastObject(s.lastMessage)}
	case e.Type == "turn.failed":
		s.final = failed(codexFailure(e.Error.Message), e.Error.Message)
		if s.final.Failure == UsageLimit {
			s.final.ResetsAt = codexResetTime(e.Error.Message, time.Now())
		}
	}
}

func (s *codexStream) result(end ending) Result {
	result := end.judge(s.req, s.final)
	// A command that the sandbox stops has no event, but its request has tokens.
	result.Usage, result.Idle = s.usage, !s.worked && s.usage.OutputTokens == 0
	return result
}
