package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
)

const (
	// mostEvent bounds one line of a stream. A longer one is cut, so it does not parse and is passed over.
	mostEvent = 2 * mostReply
	// mostSaid bounds one line of progress.
	mostSaid = 200
	// mostRefusals bounds the denied uses of tools that are told.
	mostRefusals = 10
)

// follow runs a program that prints an event per line, until it ends or stop is called.
func follow(ctx context.Context, req Request, c proc.Command, read func(line []byte, stop func())) (ending, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	lines := &proc.Lines{Limit: mostEvent, Line: func(line []byte) { read(line, stop) }}
	stderr := &proc.Excerpt{Limit: mostDetail}
	// The log comes last, so that a full disk loses no event.
	c.Stdout, c.Stderr = io.MultiWriter(lines, req.log()), io.MultiWriter(stderr, req.log())

	exit, err := proc.Run(running, c)
	if err != nil && running.Err() == nil {
		return ending{}, fault.New("the agent could not be started: "+err.Error(), "check that "+c.Args[0]+" runs")
	}
	lines.Flush()
	return ending{exit, stderr.String()}, ctx.Err()
}

// sayText reports a message or a command in short lines.
func (req Request) sayText(text string) {
	for line := range strings.Lines(req.Secrets.Mask(text)) {
		req.say(shorten(line, mostSaid))
	}
}

// sayAction reports a use of a tool, such as "edit main.go", in one line.
func (req Request) sayAction(verb, object string) { req.say(action(verb, object)) }

func action(verb, object string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(object), "\n")
	return shorten(verb+" "+first, mostSaid)
}

// noteRefusal adds a use of a tool that was denied. Its object is the path, if it has one.
func noteRefusal(refused []string, workspace, verb, path, other string) []string {
	if name, inside := within(workspace, path); inside {
		path = name
	}
	if len(refused) >= mostRefusals {
		return refused
	}
	return distinct.Append(refused, action(verb, cmp.Or(path, other)))
}

func shorten(text string, limit int) string {
	text = strings.TrimSpace(text)
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "..."
	}
	return text
}

// option returns a flag with its value, or nothing if there is no value.
func option(flag, value string) []string {
	if value == "" {
		return nil
	}
	return []string{flag, value}
}

// decodeEvent is strict about syntax but not about types: a field may differ between kinds of event.
func decodeEvent[T any](line []byte, event *T) bool {
	err := json.Unmarshal(line, event)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || mistyped
}

// encode is for values that always can be.
func encode[T any](value T) json.RawMessage {
	encoded, _ := json.Marshal(value)
	return encoded
}
