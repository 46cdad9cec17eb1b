// Package fault is the one error type that users see: a place, a cause and a next step.
package fault

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"example.com/specvise/internal/file/userdirs"
)

// Kind is what sort of thing went wrong. The command maps it to an exit status.
type Kind uint8

// The kinds.
const (
	None        Kind = iota // there is no error
	Invalid                 // bad usage, bad input or a fault of the tool
	Failed                  // findings, a refusal or a failed task
	Waiting                 // a person or a quota must come first
	Interrupted             // the context was cancelled
)

// Error says where something went wrong, why, and what to do next.
type Error struct {
	Path   string
	Line   int
	Cause  string
	Detail string // several lines, such as a diff, shown under the cause
	Hint   string
	Kind   Kind // Invalid when zero
	Err    error
}

// New returns an error about bad input that has no file to point at.
func New(cause, hint string) *Error { return &Error{Cause: cause, Hint: hint} }

// At returns an error about bad input at a line of a file. Line 0 means the whole file.
func At(path string, line int, cause, hint string) *Error {
	return &Error{Path: path, Line: line, Cause: cause, Hint: hint}
}

// File words an error of the operating system about a path.
func File(path string, err error) *Error {
	e := &Error{Path: path, Cause: err.Error(), Err: err}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		e.Cause = pathErr.Err.Error()
	}
	isUnwritable := errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.ENOTDIR)
	switch variable := userdirs.VariableFor(path); {
	case isUnwritable && variable != "":
		e.Hint = "set " + variable + " to a folder that you can write to"
	case errors.Is(err, fs.ErrNotExist):
		e.Cause, e.Hint = "no such file or folder", "check the path"
	case errors.Is(err, fs.ErrPermission):
		e.Hint = "check who owns it and its permissions"
	case errors.Is(err, syscall.ENOSPC):
		e.Cause, e.Hint = "the disk is full", "free some space and run the command again"
	}
	return e
}

// Newer refuses a stored format that only a later release understands.
func Newer(path string, found, known int) *Error {
	cause := fmt.Sprintf("written in format version %d, and this specvise reads up to %d", found, known)
	return At(path, 0, cause, "upgrade specvise")
}

// WithKind sets the kind.
func (e *Error) WithKind(kind Kind) *Error {
	e.Kind = kind
	return e
}

// With adds lines to show under the cause.
func (e *Error) With(detail string) *Error {
	e.Detail = strings.TrimRight(detail, "\n")
	return e
}

func (e *Error) Error() string {
	text := e.Cause
	if e.Path != "" && e.Line > 0 {
		text = fmt.Sprintf("%s:%d: %s", e.Path, e.Line, text)
	} else if e.Path != "" {
		text = e.Path + ": " + text
	}
	if e.Detail != "" {
		text += "\n" + e.Detail
	}
	if e.Hint != "" {
		text += "\n  hint: " + e.Hint
	}
	return text
}

func (e *Error) Unwrap() error { return e.Err }

// KindOf sorts any error.
func KindOf(err error) Kind {
	if err == nil {
		return None
	}
	if errors.Is(err, context.Canceled) {
		return Interrupted
	}
	if e, ok := errors.AsType[*Error](err); ok && e.Kind != None {
		return e.Kind
	}
	return Invalid
}
