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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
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

// exitStatus ends a command that has already said all that there is to say.
type exitStatus int

func (exitStatus) Error() string { return "exit status" }

// exitWith is nil for status 0.
func exitWith(code int) error {
	if code == 0 {
		return nil
	}
	return exitStatus(code)
}

// interrupted ends a command that was cut short, and names the one that goes on from there.
func (a *app) interrupted(command, feature string) error {
	a.log.Error(context.Canceled)
	a.log.Next(command, feature)
	return exitWith(fault.ExitCode(context.Canceled))
}

func (a *app) execute(ctx context.Context, args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if errors.Is(err, io.EOF) {
		err = fault.New("the input ended before the question was answered", "run the command again").Exit(fault.Waiting)
	}
	if err == nil {
		err = a.out.Err()
	}
	if err != nil {
		a.log.Error(err)
	}
	return fault.ExitCode(err)
}
