package agent

import (
	"context"
	"encoding/json"
	"regexp"

	"example.com/specvise/schemas"
)

// prompt is the brief for an agent that replies in its final message.
func (req Request) prompt() string {
	return req.Brief + "\nEnd your final message with that JSON object.\n"
}

// objectStart tells JSON from the braces of prose and code: a key follows, or it is a line's own {}.
var objectStart = regexp.MustCompile(`(?m)\{\s*"[^"\n]*"\s*:|^\{\s*\}`)

// lastObject returns the last top-level JSON object in a message. A broken one is returned too and
// fails its schema, since an earlier or inner object must not be taken for the verdict.
func lastObject(message string) []byte {
	var last []byte
	for {
		at := objectStart.FindStringIndex(message)
		if at == nil {
			return last
		}
		message = message[at[0]:]
		length := objectLength(message)
		last, message = []byte(message[:min(length, mostReply)]), message[length:]
	}
}

// objectLength measures up to the brace that closes the first one, or else to the end.
func objectLength(text string) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && c == '{':
			depth++
		case !quoted && c == '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// mostReply bounds what is read of a reply.
const mostReply = 4 << 20

// Ask runs an agent and decodes its reply, which is asked for once more if it fails its schema.
// Where the reply is optional, none at all is fine.
func Ask[T any](ctx context.Context, a Agent, req Request, schema string, optional bool) (T, Result, error) {
	var reply T
	for again := false; ; again = true {
		req.Receipt.Clear()
		req.Brief = req.Secrets.Mask(req.Brief)
		result, err := a.Run(ctx, req)
		result.Reply = []byte(req.Secrets.Mask(string(result.Reply)))
		if err == nil && result.Failure == "" {
			req.Receipt.write(result.Reply)
		}
		if err != nil || result.Failure != "" || optional && len(result.Reply) == 0 {
			return reply, result, err
		}
		problem := "there was no reply"
		if len(result.Reply) > 0 {
			if reply, err = Decode[T](schema, result.Reply); err == nil {
				return reply, result, nil
			}
			problem = err.Error()
		}
		if again {
			result.Failure, result.Detail = BadReply, "its reply was unusable twice: "+problem
			return reply, result, nil
		}
		req.Brief += "\n## Your last reply was refused\n\n" + problem +
			"\n\nAny changes to files are still in place. Give the reply again, in the form asked for above.\n"
	}
}

// Decode reads a reply that fits a schema.
func Decode[T any](schema string, text []byte) (reply T, err error) {
	if err = schemas.Validate(schema, text); err == nil {
		err = json.Unmarshal(text, &reply)
	}
	return reply, err
}
