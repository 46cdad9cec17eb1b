package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/testenv"
)

// FuzzRead reads any bytes as a journal. Only a newer version may be refused.
func FuzzRead(f *testing.F) {
	f.Add([]byte(`{"v":1,"type":"opened","owner":"x"}` + "\n" + `{"v":1,"type":"process","process":{"pid":1}}` + "\n" + `{"v":1,"type":"cal`))
	f.Add([]byte(`{"v":1,"type":"called","call":{"usage":{"cost":1}}}` + "\n" + `{"v":1,"type":"rejected","task":"T1","findings":["x"]}`))
	f.Add([]byte(`{"v":2}` + "\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		dir := t.TempDir()
		testenv.Write(t, dir, "journal.jsonl", string(data))
		j, err := Open(filepath.Join(dir, "journal.jsonl"))
		if err != nil {
			if !strings.Contains(err.Error(), "upgrade specvise") {
				t.Fatal(err)
			}
			return
		}
		if j.offset > int64(len(data)) || j.torn == (j.offset == int64(len(data))) {
			t.Fatalf("read %d of %d bytes, torn: %t", j.offset, len(data), j.torn)
		}
		if task := j.History("T1", ""); task.Failures > len(j.all()) {
			t.Fatalf("%d failures from %d events", task.Failures, len(j.all()))
		}
	})
}

func TestATornLineNeverTakesEffect(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal.jsonl")
	if err := os.WriteFile(path, []byte(`{"v":1,"type":"failed","task":"T1"}`), 0o644); err != nil {
		t.Fatal(err)
	}
	j, err := Open(path)
	if err == nil {
		err = j.Append(Skipped().For("T1", ""))
	}
	if err != nil {
		t.Fatal(err)
	}
	if j, err = Open(path); err != nil || j.History("T1", "").Failed || !j.History("T1", "").Skipped {
		t.Errorf("%+v, %v", j.History("T1", ""), err)
	}
}

// TestTheStoredJournalIsReadWhole would notice a key that has been renamed or dropped, even one that no command shows.
func TestTheStoredJournalIsReadWhole(t *testing.T) {
	data, err := os.ReadFile(testenv.Stored(t, "v1/runs/notes-2b9e89cd/journal.jsonl"))
	if err != nil || len(data) == 0 {
		t.Fatalf("%d bytes, error %v", len(data), err)
	}
	for text := range bytes.Lines(data) {
		testenv.DecodeWhole(t, text, &line{})
	}
}

func TestAnOraclesGuessesOutliveTheAttempt(t *testing.T) {
	oracle := &result.Tests{Commit: "c", Guesses: []guess.Guess{{Question: "Is zero allowed?"}}}
	if h := (History{}).After(Established(result.Baseline{Oracle: oracle})); !reflect.DeepEqual(h.Baseline.Oracle, oracle) {
		t.Errorf("got %+v", h.Baseline.Oracle)
	}
}
