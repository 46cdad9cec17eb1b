package interview

import (
	"os"
	"testing"

	"example.com/specvise/internal/testenv"
)

func TestTheStoredProgressIsReadWhole(t *testing.T) {
	data, err := os.ReadFile(testenv.Stored(t, "v1/interview.json"))
	if err != nil {
		t.Fatal(err)
	}
	testenv.DecodeWhole(t, data, &progress{})
}
