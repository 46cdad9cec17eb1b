package modelserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// dialects write one answer, of tool calls or else text, as each program expects it.
var dialects = map[string]func(w io.Writer, tools Tools, text string){
	"claude": func(w io.Writer, tools Tools, text string) {
		messages(w, tools.calls(call{"Bash", `{"command":%s}`}, call{"Write", `{"file_path":%s,"content":%s}`}, call{"Read", `{"file_path":%s}`}), text)
	},
	"opencode": func(w io.Writer, tools Tools, text string) {
		messages(w, tools.calls(call{"bash", `{"command":%s,"description":"Work"}`}, call{"write", `{"filePath":%s,"content":%s}`}, call{"read", `{"filePath":%s}`}), text)
	},
	"gemini": func(w io.Writer, tools Tools, text string) {
		generateContent(w, tools.calls(call{"run_shell_command", `{"command":%s}`}, call{"write_file", `{"file_path":%s,"content":%s}`}, call{"read_file", `{"file_path":%s}`}), text)
	},
	"codex": responses,
}

type call struct{ name, arguments string }

// calls fills in a program's forms for its shell, its editing tool and its reading tool.
func (t Tools) calls(shell, create, read call) []call {
	var calls []call
	if t.Command != "" {
		calls = append(calls, call{shell.name, fmt.Sprintf(shell.arguments, quote(t.Command))})
	}
	for _, path := range t.Create {
		calls = append(calls, call{create.name, fmt.Sprintf(create.arguments, quote(path), quote(t.content()))})
	}
	for _, path := range t.Read {
		calls = append(calls, call{read.name, fmt.Sprintf(read.arguments, quote(path))})
	}
	return calls
}

func (t Tools) content() string { return cmp.Or(t.Text, Content) }

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func event(w io.Writer, kind, fields string) {
	fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", kind, kind, fields)
}

// messages is Anthropic's format.
func messages(w io.Writer, calls []call, text string) {
	stop := "tool_use"
	if len(calls) == 0 {
		stop = "end_turn"
	}
	event(w, "message_start", fmt.Sprintf(`,"message":{"id":"msg_%s","type":"message","role":"assistant","model":"scripted","content":[],"usage":{"input_tokens":%d,"output_tokens":1}}`, stop, InputTokens))
	block := func(index int, start, delta string) {
		event(w, "content_block_start", fmt.Sprintf(`,"index":%d,"content_block":%s`, index, start))
		event(w, "content_block_delta", fmt.Sprintf(`,"index":%d,"delta":%s`, index, delta))
		event(w, "content_block_stop", fmt.Sprintf(`,"index":%d`, index))
	}
	for i, c := range calls {
		block(i, fmt.Sprintf(`{"type":"tool_use","id":"toolu_%d","name":%q,"input":{}}`, i, c.name), `{"type":"input_json_delta","partial_json":`+quote(c.arguments)+`}`)
	}
	if len(calls) == 0 {
		block(0, `{"type":"text","text":""}`, `{"type":"text_delta","text":`+quote(text)+`}`)
	}
	event(w, "message_delta", fmt.Sprintf(`,"delta":{"stop_reason":%q},"usage":{"output_tokens":%d}`, stop, OutputTokens))
	event(w, "message_stop", "")
}

// responses is OpenAI's format.
func responses(w io.Writer, tools Tools, text string) {
	item := func(fields string) { event(w, "response.output_item.done", `,"item":{`+fields+`}`) }
	event(w, "response.created", `,"response":{"id":"r1"}`)
	if tools.Command != "" {
		item(`"type":"function_call","call_id":"c1","name":"exec_command","arguments":` + quote(`{"yield_time_ms":30000,"cmd":`+quote(tools.Command)+`}`))
	}
	for i, path := range tools.Create {
		patch := "*** Begin Patch\n*** Add File: " + path + "\n+" + strings.ReplaceAll(strings.TrimSuffix(tools.content(), "\n"), "\n", "\n+") + "\n*** End Patch\n"
		item(fmt.Sprintf(`"type":"custom_tool_call","call_id":"toolu_%d","name":"apply_patch","input":%s`, i, quote(patch)))
	}
	if tools.Command == "" && len(tools.Create) == 0 {
		item(`"type":"message","role":"assistant","id":"m1","content":[{"type":"output_text","text":` + quote(text) + `}]`)
	}
	event(w, "response.completed", fmt.Sprintf(`,"response":{"id":"r1","usage":{"input_tokens":%d,"output_tokens":%d,"total_tokens":%d}}`, InputTokens, OutputTokens, InputTokens+OutputTokens))
}

// generateContent is Google's format.
func generateContent(w io.Writer, calls []call, text string) {
	var parts []string
	for _, c := range calls {
		parts = append(parts, fmt.Sprintf(`{"functionCall":{"name":%q,"args":%s}}`, c.name, c.arguments))
	}
	if len(calls) == 0 {
		parts = []string{`{"text":` + quote(text) + `}`}
	}
	fmt.Fprintf(w, `data: {"candidates":[{"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":%d,"candidatesTokenCount":%d,"totalTokenCount":%d}}`+"\n\n",
		strings.Join(parts, ","), InputTokens, OutputTokens, InputTokens+OutputTokens)
}
