package testrun

import (
	"bytes"
	"io"
	"slices"
)

// Colourless passes output on without its colour and cursor codes.
type Colourless struct {
	To   io.Writer
	held []byte // a code that the last write ended in the middle of
}

var (
	wholeCode = pattern(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\(B)`)
	begunCode = pattern(`^\x1b(?:\[[0-?]{0,40}|\()?$`)
)

func (c *Colourless) Write(p []byte) (int, error) {
	text := p
	if len(c.held) > 0 {
		text, c.held = slices.Concat(c.held, p), nil
	}
	if last := bytes.LastIndexByte(text, 0x1b); last >= 0 {
		if begunCode().Match(text[last:]) {
			text, c.held = text[:last], bytes.Clone(text[last:])
		}
		text = wholeCode().ReplaceAll(text, nil)
	}
	_, err := c.To.Write(text)
	return len(p), err
}

// Failures passes output on without the lines about tests that passed, so that an excerpt has room for the rest.
type Failures struct {
	To io.Writer
	// held is a line that has not ended, and logged what a Go test has printed whose result is still to come.
	held, logged []byte
	inTest       bool
}

var passingLine = pattern(`^(?: *--- PASS: |=== (?:RUN|PAUSE|CONT|NAME) |PASSED \S+::| +[✓✔] |\w+ \([\w.]+\) \.\.\. ok\s|test .* \.\.\. ok\s)`)

// mostHeld bounds what waits for a line end or a result.
const mostHeld = 16 << 10

func (f *Failures) Write(p []byte) (int, error) {
	for line := range bytes.Lines(p) {
		f.held = append(f.held, line...)
		if line[len(line)-1] == '\n' || len(f.held) > mostHeld {
			f.take(f.held)
			f.held = f.held[:0]
		}
	}
	return len(p), nil
}

func (f *Failures) take(line []byte) {
	switch {
	case bytes.HasPrefix(line, []byte("=== RUN")):
		f.inTest = true
	case bytes.HasPrefix(line, []byte("--- PASS: ")):
		f.logged, f.inTest = f.logged[:0], false
	case bytes.HasPrefix(line, []byte("=== PAUSE")):
		f.inTest = false
	case len(line) > len("ok ") && passingLine().Match(line):
	default:
		f.logged = append(f.logged, line...)
		f.inTest = f.inTest && !bytes.HasPrefix(line, []byte("--- "))
	}
	if !f.inTest || len(f.logged) > mostHeld {
		_, _ = f.To.Write(f.logged)
		f.logged = f.logged[:0]
	}
}

// Flush passes on what is left when the output has ended.
func (f *Failures) Flush() {
	_, _ = f.To.Write(append(f.logged, f.held...))
	f.logged, f.held = nil, nil
}
