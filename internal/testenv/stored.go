package testenv

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Stored returns the path of one of the files that an earlier release wrote, from any package's tests.
func Stored(tb testing.TB, name string) string {
	tb.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, "cmd", "specvise", "testdata", "stored", name)
		}
	}
	tb.Fatalf("the module's root was not found: %v", err)
	return ""
}

// DecodeWhole ends the test if JSON has a key that the type has no field for.
func DecodeWhole[T any](tb testing.TB, data []byte, into *T) {
	tb.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		tb.Fatalf("%v in %s", err, data)
	}
}
