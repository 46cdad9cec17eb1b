package agent

import (
	"os"
	"path/filepath"

	"example.com/specvise/internal/text/secret"
	"example.com/specvise/internal/text/suggest"
)

// Receipt is the path of a file that exists once a call has ended well, so that whoever clears up
// after an interrupted or killed caller can tell finished work from unfinished. Empty means none.
type Receipt string

func (r Receipt) replyPath() string { return string(r) + ".json" }

// Clear removes the receipt of an earlier call. Its folder must hold nothing else, since the agent may write there.
func (r Receipt) Clear() {
	if r != "" {
		_, _ = os.Remove(string(r)), os.Remove(r.replyPath())
		_ = os.MkdirAll(filepath.Dir(string(r)), 0o700)
	}
}

// write may fail, since work without a receipt is still built on.
func (r Receipt) write(reply []byte) {
	if _, err := os.Stat(string(r)); r == "" || err == nil {
		return
	}
	r.Clear() // the agent may have left a link there
	if os.WriteFile(r.replyPath(), reply, 0o600) == nil {
		_ = os.WriteFile(string(r), nil, 0o600)
	}
}

// traps have a shell command write its own receipt, since it outlives a caller that is killed.
// The first keeps a shell that was told to stop from ending with status 0.
func (r Receipt) traps() string {
	if r == "" {
		return ""
	}
	write := `test $? = 0 && { test ! -f "$SPECVISE_REPLY" || cp "$SPECVISE_REPLY" ` + suggest.ShellWord(r.replyPath()) + `; } && true >` + suggest.ShellWord(string(r))
	return "trap 'exit 143' TERM; trap " + suggest.ShellWord("{ "+write+"; } 2>/dev/null || true") + " EXIT; "
}

// Finished reports whether a call ended well, with a reply that fits a schema or with none.
func Finished[T any](r Receipt, schema string, secrets secret.Set) (reply T, ok bool) {
	if _, err := os.Stat(string(r)); err != nil {
		return reply, false
	}
	text := []byte(secrets.Mask(string(readReply(r.replyPath()))))
	reply, err := Decode[T](schema, text)
	return reply, err == nil || len(text) == 0
}
