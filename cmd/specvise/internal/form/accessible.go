package form

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
)

// numbered lists items, each on a new line.
func numbered(items []string) (list string) {
	for i, item := range items {
		list += "\n" + strconv.Itoa(i+1) + ". " + item
	}
	return list
}

func checkNumber(text string, most int) error {
	if n, err := strconv.Atoi(text); err != nil || n < 1 || n > most {
		return errors.New("type a number from 1 to " + strconv.Itoa(most))
	}
	return nil
}

// writeLine asks in plain lines until the answer passes. An empty line takes the initial text.
func (f *Forms) writeLine(ctx context.Context, question, initial string, check func(string) error) (string, error) {
	f.Out.Line("\n" + question)
	if initial != "" {
		f.Out.Line("Enter keeps: " + initial)
	}
	for {
		f.Out.Document("> ")
		line, err := f.readLine(ctx)
		if err != nil {
			f.Out.Line("")
			return "", err
		}
		line = cmp.Or(strings.TrimSpace(line), initial)
		if err = check(line); err == nil {
			return line, nil
		}
		f.Out.Linef("Not taken: %v", err)
	}
}

// readLine takes one byte at a time, since a buffer would swallow what is meant for an editor or for git.
func (f *Forms) readLine(ctx context.Context) (string, error) {
	read := make(chan []byte, 1)
	go func() {
		var line []byte
		for one := []byte{0}; one[0] != '\n'; line = append(line, one[0]) {
			if _, err := io.ReadFull(f.In, one); err != nil {
				break
			}
		}
		read <- line
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line := <-read:
		if len(line) == 0 { // a last line without a line end still counts
			return "", io.EOF
		}
		return string(line), nil
	}
}
