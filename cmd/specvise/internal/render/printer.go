// Package render prints results. Text from a spec, an agent or a check stays text in every format.
package render

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"example.com/specvise/internal/text/suggest"
)

// Printer writes to one stream, in colour if that is a terminal that wants it.
type Printer struct {
	File *os.File
	// OnClosed, if set, is called when the reader of a pipe has gone.
	OnClosed func()

	to    io.Writer
	color bool
	width int // of the terminal; 0 in a pipe
	err   error
}

// NewPrinter respects NO_COLOR, and CLICOLOR_FORCE for a pipe.
func NewPrinter(f *os.File) *Printer {
	p := &Printer{File: f, to: f}
	p.width, _, _ = term.GetSize(int(f.Fd()))
	forced := os.Getenv("CLICOLOR_FORCE") != "" && os.Getenv("CLICOLOR_FORCE") != "0"
	p.color = os.Getenv("NO_COLOR") == "" && (forced || p.IsTerminal() && os.Getenv("TERM") != "dumb")
	return p
}

// Capture returns what draw would have written.
func (p *Printer) Capture(draw func(*Printer)) string {
	var b strings.Builder
	draw(&Printer{File: p.File, to: &b, color: p.color, width: p.width})
	return b.String()
}

// IsTerminal reports whether a person is watching the stream.
func (p *Printer) IsTerminal() bool { return term.IsTerminal(int(p.File.Fd())) }

// Width is how long a line may be.
func (p *Printer) Width() int {
	const narrowest, inPipe = 40, 160
	if p.width == 0 {
		return inPipe
	}
	return max(p.width, narrowest)
}

// wrap breaks text between words for a terminal, where its first line starts at a margin.
func (p *Printer) wrap(text string, margin int) string {
	if p.width > 0 {
		text = ansi.Wordwrap(text, max(p.Width()-margin, 20), "")
	}
	return indent(text, strings.Repeat(" ", margin))
}

// fit makes text safe, and on a terminal cuts it to the room that a line has left.
func (p *Printer) fit(text string, used int) string {
	if p.width == 0 {
		return Safe(text)
	}
	return ansi.Truncate(Safe(text), max(p.Width()-used, 10), "…")
}

// Err returns the first write that failed.
func (p *Printer) Err() error { return p.err }

// write is the only way out. Its text must already be safe.
func (p *Printer) write(parts ...string) {
	_, err := io.WriteString(p.to, strings.Join(parts, ""))
	if err != nil && p.err == nil {
		p.err = err
	}
	if errors.Is(err, syscall.EPIPE) && p.OnClosed != nil {
		p.OnClosed()
	}
}

type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// paint makes text safe and colours it.
func (p *Printer) paint(s style, text string) string {
	text = Safe(text)
	if !p.color || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Line prints one line.
func (p *Printer) Line(text string) { p.write(Safe(text), "\n") }

// Linef formats a line, and prints it.
func (p *Printer) Linef(format string, args ...any) { p.Line(fmt.Sprintf(format, args...)) }

// Document prints the content of a file: exactly into a pipe, and made safe for a terminal.
func (p *Printer) Document(text string) {
	if p.IsTerminal() {
		text = Safe(text)
	}
	p.write(text)
}

// Next names the next step: a command, and arguments that are quoted for the shell.
func (p *Printer) Next(command string, args ...string) {
	p.write(p.paint(dim, "Next: "), p.paint(bold, CommandLine(command, args...)), "\n")
}

// CommandLine spells a command so that it can be pasted into a shell.
func CommandLine(command string, args ...string) string {
	for _, arg := range args {
		command += " " + suggest.ShellWord(arg)
	}
	return command
}

// Error prints an error's place, cause and next step.
func (p *Printer) Error(err error) {
	if errors.Is(err, context.Canceled) {
		p.write(p.paint(yellow, "interrupted"), "\n")
		return
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(err.Error()), "\n")
	p.write(p.paint(red, "specvise: "), Safe(first), "\n")
	p.Diff(rest)
}

// Diff prints a unified diff in colour.
func (p *Printer) Diff(diff string) {
	for line := range strings.Lines(diff) {
		s := map[byte]style{'+': green, '-': red, '@': cyan}[line[0]]
		p.write(p.paint(s, strings.TrimRight(line, "\r\n")), "\n")
	}
}

// JSON prints an object with "version": 1 as its first key.
func (p *Printer) JSON(object any) error {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	e.SetIndent("", "  ")
	if err := e.Encode(object); err != nil {
		return err
	}
	p.write("{\n  \"version\": 1,", safeJSON(strings.TrimPrefix(b.String(), "{")))
	return p.err
}

// JSONUnder prints an object that has one key besides its version.
func (p *Printer) JSONUnder(key string, value any) error { return p.JSON(map[string]any{key: value}) }

// Count words a number of things, where the plural adds an s.
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// indent hangs the further lines of a text under its first.
func indent(text, by string) string {
	return strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+by)
}
