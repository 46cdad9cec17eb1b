package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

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
