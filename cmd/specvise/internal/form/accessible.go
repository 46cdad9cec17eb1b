package form

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/huh"
)

func (f *Forms) chooseByNumber(ctx context.Context, title string, options []Option) (string, error) {
	description := ""
	for i, o := range options {
		description += "\n" + strconv.Itoa(i+1) + ". " + o.Label
	}
	typed, err := f.writeLine(ctx, title, description, "", func(text string) error { return checkNumber(text, len(options)) })
	if err != nil {
		return "", err
	}
	picked, _ := strconv.Atoi(typed)
	return options[picked-1].Value, nil
}

func checkNumber(text string, most int) error {
	if n, err := strconv.Atoi(text); err != nil || n < 1 || n > most {
		return errors.New("type a number from 1 to " + strconv.Itoa(most))
	}
	return nil
}

// writeLine asks through huh's accessible mode. An empty line takes the initial text.
func (f *Forms) writeLine(ctx context.Context, title, description, initial string, check func(string) error) (string, error) {
	f.Out.Linef("\n%s", strings.TrimSpace(title+"\n"+strings.TrimPrefix(description, "\n")))
	if initial != "" {
		f.Out.Linef("Enter keeps: %s", initial)
	}
	for {
		value, input := initial, &lineReader{ctx: ctx, file: f.In}
		if err := huh.NewInput().Title(">").Value(&value).RunAccessible(f.Out.File, input); err != nil || input.err != nil {
			return "", errors.Join(input.err, err)
		}
		err := check(value)
		if err == nil {
			return value, nil
		}
		f.Out.Linef("Not taken: %v", err)
	}
}

// lineReader hands huh one byte at a time, since each prompt buffers and would swallow the next
// answers, and remembers the end of input, which huh does not report.
type lineReader struct {
	ctx  context.Context
	file *os.File
	some bool
	err  error
}

func (r *lineReader) Read(p []byte) (int, error) {
	var one [1]byte
	done := make(chan error, 1)
	go func() {
		_, err := io.ReadFull(r.file, one[:])
		done <- err
	}()
	select {
	case <-r.ctx.Done():
		r.err = r.ctx.Err()
	case err := <-done:
		if err == nil {
			r.some = true
			return copy(p, one[:]), nil
		}
		if !r.some { // a last line without a line end still counts
			r.err = io.EOF
		}
	}
	return 0, io.EOF
}
