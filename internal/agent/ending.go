package agent

import (
	"fmt"
	"net/http"
	"strings"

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
	case e.TimedOut:
		return timedOut(req, e.Exit)
	case e.Code != 0 || final == nil:
		return e.crashed()
	}
	return *final
}

func (e ending) crashed() Result {
	how := fmt.Sprintf("it exited with status %d", e.Code)
	if e.Code == 0 {
		how = "it exited without finishing its turn"
	}
	return Result{Failure: Crashed, Detail: strings.TrimSpace(how + "\n" + e.lastWords)}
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
