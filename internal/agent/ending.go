package agent

import (
	"fmt"
	"net/http"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
)

// mostDetail bounds what a failure quotes of the agent's words.
const mostDetail = 400

// ending is how an agent's process ended.
type ending struct {
	proc.Exit
	lastWords string
}

// judge weighs the ending against the stream's final event, which is nil if there was none.
// Success takes both a good event and status 0.
func (e ending) judge(req Request, final *Result) Result {
	switch {
	case final != nil && final.Failure != "":
		return *final
	case e.Silent:
		return Result{Failure: TimedOut, Detail: "it printed nothing for " + req.Silence.String() + " and was stopped"}
	case e.TimedOut:
		return Result{Failure: TimedOut, Detail: "it was stopped after " + req.Timeout.String()}
	case e.Code != 0:
		return Result{Failure: Crashed, Detail: strings.TrimSpace(fmt.Sprintf("it exited with status %d\n%s", e.Code, e.lastWords))}
	case final == nil:
		return Result{Failure: Crashed, Detail: strings.TrimSpace("it exited without finishing its turn\n" + e.lastWords)}
	}
	return *final
}

func failed(failure Failure, detail string) *Result {
	return &Result{Failure: failure, Detail: shorten(detail, mostDetail)}
}

// failureOfStatus interprets the HTTP status that a model's service answered with.
func failureOfStatus(status int) Failure {
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return BadLogin
	case status == http.StatusPaymentRequired:
		return UsageLimit
	case status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status/100 == 5:
		return Overloaded
	}
	return Crashed
}

// notStarted returns an error if the status is one of the shell's own for a command that it could not start.
func (e ending) notStarted() error {
	const notExecutable, notFound = 126, 127
	if e.TimedOut || e.Code != notExecutable && e.Code != notFound {
		return nil
	}
	return fault.New("the agent command could not be started: "+strings.TrimSpace(e.lastWords),
		"it runs in a copy of the repository, so use an absolute path or a committed, executable file")
}
