package agent

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"regexp"

	"example.com/specvise/internal/proc"
)

// codexRecord is a line of a session file.
type codexRecord struct {
	Type    string `json:"type"`
	Payload struct {
		Type  string `json:"type"`
		Model string `json:"model"`
		Info  *struct {
			Total  codexTokens `json:"total_token_usage"`
			Last   codexTokens `json:"last_token_usage"`
			Window int         `json:"model_context_window"`
		} `json:"info"`
	} `json:"payload"`
}

var codexThreadID = regexp.MustCompile(`^[\w-]+$`)

// addCodexSession adds what the stream lacks from the thread's session file, if there is one.
func (u *Usage) addCodexSession(codexHome, thread string) {
	if !codexThreadID.MatchString(thread) {
		return
	}
	home := os.DirFS(codexHome)
	paths, _ := fs.Glob(home, "sessions/*/*/*/rollout-*-"+thread+".jsonl")
	if len(paths) == 0 {
		return
	}
	file, err := home.Open(paths[0])
	if err != nil {
		return
	}
	defer file.Close()
	u.Compactions = new(0)
	lines := &proc.Lines{Limit: mostEvent, Line: u.addCodexRecord}
	_, _ = io.Copy(lines, file) // what could be read is still true
	lines.Flush()
}

func (u *Usage) addCodexRecord(line []byte) {
	var record codexRecord
	if !decodeEvent(line, &record) {
		return
	}
	switch info := record.Payload.Info; {
	case record.Type == "compacted":
		u.noteCompaction()
	case record.Type == "turn_context":
		u.Model = cmp.Or(record.Payload.Model, u.Model)
	case record.Payload.Type == "token_count" && info != nil:
		u.PeakContext, u.Window = max(u.PeakContext, info.Last.Input), cmp.Or(info.Window, u.Window)
		// A failed turn has no totals in the stream.
		u.InputTokens, u.OutputTokens = max(u.InputTokens, info.Total.Input), max(u.OutputTokens, info.Total.Output)
	}
}
