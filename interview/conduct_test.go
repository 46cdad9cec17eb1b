package interview

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"testing"
)

// indecisive answers the first question, goes back to it, and leaves.
type indecisive struct{ asked int }

func (i *indecisive) Ask(context.Context, Prompt) (string, error) {
	i.asked++
	switch i.asked {
	case 1:
		return "Clerks see a total", nil
	case 2:
		return "", ErrBack
	}
	return "", io.EOF
}

func TestAnAnswerThatWasTakenBackStaysSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "totals")
	if err := open(t, path).Conduct(t.Context(), &indecisive{}, nil); !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	if first := open(t, path).Questions()[0]; first.ID != intentID {
		t.Errorf("it resumes at %s", first.ID)
	}
}
