package agent

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
)

// Shell is any shell command as an agent: the brief on stdin, the reply in a file.
type Shell struct{ Command string }

// Run implements Agent.
func (s Shell) Run(ctx context.Context, req Request) (Result, error) {
	dir, err := os.MkdirTemp("", "specvise-reply")
	if err != nil {
		return Result{}, fault.File(os.TempDir(), err)
	}
	defer os.RemoveAll(dir)
	replyPath := filepath.Join(dir, "reply.json")

	brief := req.Brief + "\nWrite the reply to the file that the environment variable SPECVISE_REPLY names.\n"
	c := req.command(proc.Shell(req.Receipt.traps()+s.Command), strings.NewReader(brief),
		"SPECVISE_ROLE="+string(req.Role), "SPECVISE_TASK="+req.Task,
		"SPECVISE_ATTEMPT="+strconv.Itoa(req.Attempt), "SPECVISE_REPLY="+replyPath)
	c.Writable = append(c.Writable, dir)
	if req.Receipt != "" {
		c.Writable = append(c.Writable, filepath.Dir(string(req.Receipt)))
	}
	c.Silence = 0 // many programs print nothing until they are done
	last := &proc.Excerpt{Limit: mostDetail}
	lines := &proc.Lines{Limit: 1000, Line: func(line []byte) { req.say(string(line)) }}
	c.Stdout = io.MultiWriter(last, lines, req.log())
	c.Stderr = c.Stdout

	exit, err := proc.Run(ctx, c)
	lines.Flush()
	end := ending{exit, last.String()}
	if err = cmp.Or(err, end.notStarted()); err != nil {
		return Result{}, err
	}
	return end.judge(req, &Result{Reply: readReply(replyPath)}), nil
}

// readReply cuts an overlong reply, which then fails its schema like any other broken one.
func readReply(path string) []byte {
	reply := readPlain(filepath.Dir(path), filepath.Base(path), mostReply)
	return bytes.TrimSpace(bytes.TrimPrefix(reply, []byte("\ufeff")))
}
