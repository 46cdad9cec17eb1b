//go:build unix

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(*cobra.Command)
	check = func(c *cobra.Command) {
		if c.Short == "" || !strings.Contains(c.Example, c.CommandPath()) {
			t.Errorf("%s lacks a summary, or an example of itself", c.CommandPath())
		}
		for _, sub := range c.Commands() {
			check(sub)
		}
	}
	check(newApp(os.Stdin, os.Stdout, os.Stderr).rootCommand())
}

func TestLintAsksTheTerminalNothing(t *testing.T) {
	term := approvedFixture(t).open("lint")
	term.on("Next: specvise start f")
	term.exits(0)
	for _, query := range []string{"\x1b]1", "\x1b[6n", "\x1b[c"} {
		if strings.Contains(term.written(), query) {
			t.Errorf("lint sent %q, and would wait for the answer", query)
		}
	}
}

// TestNoCommandWaitsForClosedInput has a terminal for output, which is when a command might think that it can ask.
func TestNoCommandWaitsForClosedInput(t *testing.T) {
	for line, status := range map[string]int{
		"": 0, "start": 3, "start f": 3, "interview new": 3, "interview new --accessible": 3, "interview new --answers -": 3,
		"approve f": 3, "plan f --annotate": 0, "lint -": 0, "run f": 2, `run f --pause --agent-cmd "$AGENT"`: 3,
	} {
		t.Run(line, func(t *testing.T) {
			term := approvedFixture(t).open(line + " <&-")
			term.exits(status)
		})
	}
}
