package main

import (
	"io"
	"strings"
	"testing"
)

func wordcount(stdin io.Reader, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(args, stdin, &out, &errs)
	return status, out.String(), errs.String()
}

func TestCount(t *testing.T) {
	if status, out, _ := wordcount(strings.NewReader("to be, or not to be")); status != 0 || out != "6\n" {
		t.Errorf("status %d, output %q", status, out)
	}
}
