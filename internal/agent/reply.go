package agent

import "regexp"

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
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}
