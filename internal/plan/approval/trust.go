package approval

import (
	"encoding/json"
	"os"
	"path/filepath"

	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/internal/file/versioned"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

const recordVersion = 1

// record is this machine's note that its user agreed to a lock. It lives outside the repository,
// where a clone cannot bring one along, and keeps the approved text so that changes can be shown.
type record struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"`
}

func (l *Lock) recordPath() string {
	return filepath.Join(userdirs.State(), "approved", work.Hash(string(l.Bytes()))+".json")
}

// checkRecord refuses a record of the lock that a later release wrote, which may grant less than trust.
func (l *Lock) checkRecord() error {
	data, _ := os.ReadFile(l.recordPath()) // most locks from elsewhere have none
	return versioned.Check(l.recordPath(), data, "version", recordVersion)
}

// Trust notes that the user of this machine agrees to run the lock's commands.
func (l *Lock) Trust(f *spec.Feature) error {
	r := record{Version: recordVersion, Files: map[string]string{}}
	for _, doc := range f.Docs {
		r.Files[fileKey(f, doc)] = doc.All().Unticked()
	}
	data, _ := json.Marshal(r) // strings always encode
	return atomicfile.SaveMode(l.recordPath(), data, 0o600)
}

// IsTrusted reports whether the lock was approved or trusted on this machine.
func (l *Lock) IsTrusted() bool {
	_, err := os.Stat(l.recordPath())
	return err == nil
}

func (l *Lock) recordedText(key string) (string, bool) {
	var r record
	data, err := os.ReadFile(l.recordPath())
	if err != nil || json.Unmarshal(data, &r) != nil {
		return "", false
	}
	text, ok := r.Files[key]
	return text, ok
}

// Save writes the lock beside the feature, and trusts it on this machine.
func (l *Lock) Save(f *spec.Feature) error {
	if err := l.Trust(f); err != nil {
		return err
	}
	return atomicfile.Save(Path(f.Layout), l.Bytes())
}
