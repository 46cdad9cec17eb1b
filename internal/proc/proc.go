// Package proc is the one launcher of agents, checks and setup commands. Whatever a command
// starts ends with it.
package proc

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"time"

	"example.com/specvise/internal/text/secret"
)

const (
	// markerVariable tags a command's descendants, which can leave its group but seldom clear their environment.
	markerVariable = "SPECVISE_PROCESS"
	// grace is the time between TERM and KILL.
	grace = 2 * time.Second
)

// Command is a process to run.
type Command struct {
	Args           []string
	Dir            string
	Env            []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer     // never written to at the same time
	Timeout        time.Duration // zero means none
	Silence        time.Duration // how long it may print nothing; zero means for ever
	Owner          string        // names the run, so that EndSurvivors can find what it started
	Started        func(ID)
	Secrets        secret.Set // masked in what it prints
	// Confine puts it in a sandbox, or is nil. Writable are the paths that this command needs there, beside those that all get.
	Confine  func(Command) Command
	Writable []string
}

// ID names a process for good, even after its pid has gone to another.
type ID struct {
	PID   int    `json:"pid"`
	Start string `json:"start"`
}

// Exit is how a command ended.
type Exit struct {
	Code     int
	TimedOut bool
	Silent   bool // it timed out by printing nothing
}

// Shell returns the arguments that run a command line.
func Shell(line string) []string { return []string{"sh", "-c", line} }

// Marker is the environment entry that makes a process count as started by an owner.
func Marker(owner string) string { return markerVariable + "=" + owner + "/" }

// Run waits for a command and ends all that it left running. A cancelled context is an error; a
// failure or timeout of the command is not.
func Run(ctx context.Context, c Command) (Exit, error) {
	if err := ctx.Err(); err != nil {
		return Exit{}, err
	}
	if c.Confine != nil {
		c = c.Confine(c)
	}
	marker := Marker(c.Owner) + rand.Text()
	cmd := exec.CommandContext(context.WithoutCancel(ctx), c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env = c.Dir, append(slices.Clone(c.Env), marker)
	detach(cmd)

	streams := &streams{silence: orNever(c.Silence)}
	streams.quiet = time.NewTimer(streams.silence)
	if err := streams.start(cmd, c); err != nil {
		return Exit{}, err
	}
	id := identify(cmd.Process.Pid)
	if c.Started != nil {
		c.Started(id)
	}
	var exit Exit
	var state *os.ProcessState
	waited := make(chan struct{})
	go func() {
		state, _ = cmd.Process.Wait() // cmd.Wait would close the pipes before their last output is read
		close(waited)
	}()
	select {
	case <-waited:
	case <-ctx.Done():
	case <-time.After(orNever(c.Timeout)):
		exit.TimedOut = true
	case <-streams.quiet.C:
		exit.TimedOut, exit.Silent = true, true
	}
	end([]ID{id}, marker)
	<-waited
	streams.drain()
	exit.Code = state.ExitCode()
	return exit, ctx.Err()
}

func orNever(limit time.Duration) time.Duration { return cmp.Or(max(limit, 0), math.MaxInt64) }

// EndSurvivors ends what a crashed run left behind.
func EndSurvivors(owner string, leaders []ID) { end(leaders, Marker(owner)) }
