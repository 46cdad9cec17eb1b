// Package proc is the one launcher of agents, checks and setup commands. Whatever a command
// starts ends with it.
package proc

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"time"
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
	marker := Marker(c.Owner) + rand.Text()
	cmd := exec.CommandContext(context.WithoutCancel(ctx), c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env = c.Dir, append(slices.Clone(c.Env), marker)
	detach(cmd)

	streams := &streams{}
	streams.heard.Store(time.Now().UnixNano())
	if err := streams.start(cmd, c); err != nil {
		return Exit{}, err
	}
	id := identify(cmd.Process.Pid)
	if c.Started != nil {
		c.Started(id)
	}
	waited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the status is read from the process state
		close(waited)
	}()

	exit := watch(ctx, c, streams, waited)
	end(family{leaders: []ID{id}, marker: marker})
	<-waited
	streams.drain()
	exit.Code = cmd.ProcessState.ExitCode()
	return exit, ctx.Err()
}

// watch returns when the command has ended, or must be ended.
func watch(ctx context.Context, c Command, s *streams, waited <-chan struct{}) Exit {
	var deadline, quiet <-chan time.Time
	if c.Timeout > 0 {
		deadline = time.After(c.Timeout)
	}
	for {
		if c.Silence > 0 {
			left := c.Silence - time.Since(time.Unix(0, s.heard.Load()))
			if left <= 0 {
				return Exit{TimedOut: true, Silent: true}
			}
			quiet = time.After(left)
		}
		select {
		case <-waited:
			return Exit{}
		case <-ctx.Done():
			return Exit{}
		case <-deadline:
			return Exit{TimedOut: true}
		case <-quiet:
		}
	}
}

// streams copies through pipes of its own, because exec would wait for every descendant that holds one.
type streams struct {
	heard   atomic.Int64 // when the command last printed
	writing sync.Mutex
	copying sync.WaitGroup
	ours    []*os.File
}

func (s *streams) start(cmd *exec.Cmd, c Command) error {
	inR, inW, inErr := os.Pipe()
	outR, outW, outErr := os.Pipe()
	errR, errW, errErr := os.Pipe()
	s.ours = []*os.File{inW, outR, errR}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = inR, outW, errW
	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		err = cmd.Start()
	}
	closeAll(inR, outW, errW)
	if err != nil {
		closeAll(s.ours...)
		return err
	}
	go func() {
		if c.Stdin != nil {
			_, _ = io.Copy(inW, c.Stdin) // a command need not read its input
		}
		closeAll(inW)
	}()
	s.copying.Go(func() { s.copy(c.Stdout, outR) })
	s.copying.Go(func() { s.copy(c.Stderr, errR) })
	return nil
}

func (s *streams) copy(to io.Writer, from io.Reader) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if n > 0 && to != nil {
			s.writing.Lock()
			_, _ = to.Write(buffer[:n]) // a full log must not block the command
			s.writing.Unlock()
		}
		s.heard.Store(time.Now().UnixNano())
		if err != nil {
			return
		}
	}
}

// drain waits for the last output, but not for a descendant that escaped with the pipe.
func (s *streams) drain() {
	timer := time.AfterFunc(grace, func() { closeAll(s.ours...) })
	s.copying.Wait()
	timer.Stop()
	closeAll(s.ours...)
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// family is the processes that some commands started.
type family struct {
	leaders []ID
	marker  string // a prefix of the environment entry
}

// EndSurvivors ends what a crashed run left behind.
func EndSurvivors(owner string, leaders []ID) {
	end(family{leaders: leaders, marker: Marker(owner)})
}
