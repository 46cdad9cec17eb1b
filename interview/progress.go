package interview

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/specvise/internal/atomicfile"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/userdirs"
	"example.com/specvise/internal/versioned"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

const progressVersion = 1

// progress is an interview that is not finished. It holds answers and not edits, so that it can
// be laid over a spec that has changed meanwhile.
type progress struct {
	Version int `json:"version"`
	// IsNew says that the interview began the spec, and so also asks about trade-offs and scope.
	IsNew bool `json:"new,omitempty"`
	// Lenses were open when it began. They stay open until all their questions are answered.
	Lenses []spec.Lens `json:"lenses,omitempty"`
	// Answers are not yet in the spec, and Settled are the ids of the questions that are.
	Answers []answer `json:"answers,omitempty"`
	Settled []string `json:"settled,omitempty"`
	// Undone are answers that the person went back past. They are offered again.
	Undone []answer `json:"undone,omitempty"`
	// Added are the requirements that it has written, for which it offers tasks.
	Added []string `json:"added,omitempty"`

	NotesPath string  `json:"notes_path,omitempty"`
	Notes     string  `json:"notes,omitempty"`
	Advice    *advice `json:"advice,omitempty"`
}

type answer struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

func (p *progress) undone(id string) string {
	for _, a := range slices.Backward(p.Undone) {
		if a.ID == id {
			return a.Text
		}
	}
	return ""
}

func progressPath(layout spec.Layout) string {
	abs, _ := filepath.Abs(layout.Path)
	return filepath.Join(userdirs.State(), "interviews", work.Hash(abs)+".json")
}

func readProgress(path string) (*progress, error) {
	p := &progress{Version: progressVersion}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	} else if err != nil {
		return nil, fault.File(path, err)
	}
	if err := versioned.Check(path, data, "version", progressVersion); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, p); err != nil {
		return nil, fault.At(path, 0, "the saved interview is damaged: "+err.Error(), "copy out any answers that you want, and delete the file")
	}
	return p, nil
}

func (p *progress) save(path string) error {
	data, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.SaveMode(path, data, 0o600)
}
