package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestStoredFormats opens what the first release wrote. If it fails, change the code: users have such files.
func TestStoredFormats(t *testing.T) {
	stored, err := filepath.Abs(filepath.Join("testdata", "stored"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 stored,
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "holds": holds},
		Setup: func(env *testscript.Env) error {
			err := setupScript(env)
			// Worked out here and not by the product, so that the file's name is checked too.
			feature := filepath.Join(env.Cd, "specs", "fax")
			name := sha256.Sum256(fmt.Appendf(nil, "%d:%s", len(feature), feature))
			env.Setenv("STATE", filepath.Join(env.Getenv("HOME"), ".local", "state", "specvise"))
			env.Setenv("PROGRESS", filepath.Join(env.Getenv("STATE"), "interviews", fmt.Sprintf("%x.json", name[:16])))
			env.Setenv("STORED", stored)
			return err
		},
	})
}

// holds FILE WANT checks that JSON has all that WANT has. It may have gained keys.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	var got, want any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &got))
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &want))
	ts.Check(checkHolds(args[0], got, want))
}

func checkHolds(path string, got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if err := checkHolds(path+"."+key, object[key], value); err != nil {
				return err
			}
		}
	case []any:
		list, isList := got.([]any)
		if !isList || len(list) != len(want) {
			return fmt.Errorf("%s is %v, want %d items", path, got, len(want))
		}
		for i, value := range want {
			if err := checkHolds(fmt.Sprintf("%s[%d]", path, i), list[i], value); err != nil {
				return err
			}
		}
	default:
		if got != want {
			return fmt.Errorf("%s is %v, want %v", path, got, want)
		}
	}
	return nil
}
