//go:build top

// The acceptance tests of specs/top-words. They were written with the spec, and fail until it is built.

package main

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestTopOrder(t *testing.T) {
	status, out, _ := wordcount(strings.NewReader("b a c b c b"), "-top", "2")
	if want := "3 b\n2 c\n"; status != 0 || out != want {
		t.Errorf("status %d, output %q, want %q", status, out, want)
	}
}

func TestTopTies(t *testing.T) {
	status, out, _ := wordcount(strings.NewReader("pear fig apple"), "-top", "9")
	if want := "1 apple\n1 fig\n1 pear\n"; status != 0 || out != want {
		t.Errorf("status %d, output %q, want %q", status, out, want)
	}
}

func TestTopReadFailure(t *testing.T) {
	broken := io.MultiReader(strings.NewReader("one two"), iotest.ErrReader(errors.New("unplugged")))
	status, out, errs := wordcount(broken, "-top", "1")
	if status != 1 || out != "" || !strings.Contains(errs, "no ranking was printed") {
		t.Errorf("status %d, output %q, errors %q", status, out, errs)
	}
}

func TestTopBadCount(t *testing.T) {
	for _, n := range []string{"0", "-3", "many"} {
		status, out, errs := wordcount(strings.NewReader("one"), "-top", n)
		if status != 2 || out != "" || !strings.Contains(errs, n) {
			t.Errorf("-top %s: status %d, output %q, errors %q", n, status, out, errs)
		}
	}
}
