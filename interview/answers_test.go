package interview

import (
	"maps"
	"strings"
	"testing"
)

func TestAnswersFollowAliases(t *testing.T) {
	got, err := ReadAnswers("-", strings.NewReader("intent: &mail Sending email\nout-of-scope: [*mail, Printing]\n"))
	want := map[string]string{"intent": "Sending email", "out-of-scope": "Sending email\nPrinting"}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, error %v", got, err)
	}
}
