// Specvise helps to write a spec that a coding agent cannot misread, cuts it into tasks, gives
// each to a fresh agent process, and believes only what it has checked itself.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"syscall"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/fault"
)

func main() {
	if os.Getenv("GOGC") == "" {
		// The live heap is a few megabytes, so the default would collect hundreds of times in one lint.
		debug.SetGCPercent(500)
		debug.SetMemoryLimit(512 << 20)
	}
	ctx, stop := untilSignalled()
	code := newApp(os.Stdin, os.Stdout, os.Stderr).execute(ctx, os.Args[1:])
	stop()
	os.Exit(code)
}

// app is the streams that every command works with. Results go to out and progress to log.
type app struct {
	in       *os.File
	out, log *render.Printer
	forms    *form.Forms
}

func newApp(in, out, log *os.File) *app {
	a := &app{in: in, out: render.NewPrinter(out), log: render.NewPrinter(log)}
	a.forms = &form.Forms{In: in, Out: a.log, Accessible: os.Getenv("ACCESSIBLE") != "" || os.Getenv("TERM") == "dumb"}
	return a
}

// exitStatuses is the one place where the command's exit status is chosen.
var exitStatuses = map[fault.Kind]int{fault.None: 0, fault.Failed: 1, fault.Invalid: 2, fault.Waiting: 3, fault.Interrupted: 130}

// alreadySaid ends a command that has printed all that there is to say.
type alreadySaid fault.Kind

func (alreadySaid) Error() string { return "see above" }

// exitWith is nil for [fault.None].
func exitWith(kind fault.Kind) error {
	if kind == fault.None {
		return nil
	}
	return alreadySaid(kind)
}

// interrupted ends a command that was cut short, and names the one that goes on from there.
func (a *app) interrupted(command, feature string) error {
	a.log.Error(context.Canceled)
	a.log.Next(command, feature)
	return exitWith(fault.Interrupted)
}

func (a *app) execute(ctx context.Context, args []string) int {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var isUnread atomic.Bool
	a.out.OnClosed = func() {
		isUnread.Store(true)
		cancel()
	}
	a.log.OnClosed = a.out.OnClosed
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if isUnread.Load() {
		return brokenPipeStatus
	}
	if kind, ok := errors.AsType[alreadySaid](err); ok {
		return exitStatuses[fault.Kind(kind)]
	}
	if errors.Is(err, io.EOF) {
		err = fault.New("the input ended before the question was answered", "run the command again").WithKind(fault.Waiting)
	}
	if err == nil {
		err = a.out.Err()
	}
	if err != nil {
		a.log.Error(err)
	}
	return exitStatuses[fault.KindOf(err)]
}

// brokenPipeStatus is what a shell reports of a program that died of SIGPIPE.
const brokenPipeStatus = 141

// untilSignalled ends when the user asks the program to stop.
func untilSignalled() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	// A write to a closed pipe then fails, where it would have killed the program before it cleared up.
	// The signal itself says nothing, since an agent that does not read its brief sends it too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signal.NotifyContext(context.Background(), signals...)
}
