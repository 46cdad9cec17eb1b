package agent

import (
	"bytes"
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

// The shell's own statuses for a command that it could not start.
const (
	notExecutable = 126
	notFound      = 127
)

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
	switch {
	case err != nil:
		return Result{}, err
	case exit.TimedOut:
		return timedOut(req, exit), nil
	case neverStarted(exit):
		return Result{}, commandNotStarted(last.String())
	case exit.Code != 0:
		return ending{exit, last.String()}.crashed(), nil
	}
	return Result{Reply: readReply(replyPath)}, nil
}

func neverStarted(exit proc.Exit) bool { return exit.Code == notFound || exit.Code == notExecutable }

func commandNotStarted(output string) error {
	return fault.New("the agent command could not be started: "+strings.TrimSpace(output),
		"it runs in a copy of the repository, so use an absolute path or a committed, executable file")
}

// readReply cuts an overlong reply, which then fails its schema like any other broken one.
func readReply(path string) []byte {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	reply, _ := io.ReadAll(io.LimitReader(file, mostReply))
	return bytes.TrimSpace(bytes.TrimPrefix(reply, []byte("\ufeff")))
}
