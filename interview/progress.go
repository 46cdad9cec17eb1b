package interview

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/internal/file/versioned"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

const progressVersion = 1

// progress is an interview that is not finished. It holds answers and not edits, so that it can
// be laid over a spec that has changed meanwhile.
type progress struct {
	Version int `json:"version"`
	// Path is the feature's, absolute. Interviews of the first release have none.
	Path string `json:"path,omitempty"`
	// IsNew says that the interview began the spec, and so also asks about trade-offs and scope.
	IsNew bool `json:"new,omitempty"`
	// Lenses were open when it began. They stay open until all their questions are answered.
	Lenses []spec.Lens `json:"lenses,omitempty"`
	// Topics are those that the person confirmed, which may be none.
	Topics []string `json:"topics,omitzero"`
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
	// Guesses are all that were raised, answered or not.
	Guesses []raisedGuess `json:"guesses,omitempty"`
	// HasNews says that an answer since the agent's last call was not the one that it expected.
	HasNews bool `json:"news,omitempty"`
	// Finished is the hash of the spec as the interview left it, complete but for guesses or objections that are still open.
	Finished string `json:"finished,omitempty"`
	// Challenges are an agent's objections to the answers, once it has been asked for them.
	Challenges []challenge `json:"challenges,omitzero"`
}

type answer struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// earlier is the last answer that was given to a question, and did not close it.
func (p *progress) earlier(id string) string {
	for _, a := range slices.Backward(slices.Concat(p.Undone, p.Answers)) {
		if a.ID == id {
			return a.Text
		}
	}
	return ""
}

func progressPath(layout spec.Layout) string {
	abs, _ := filepath.Abs(layout.Path)
	return filepath.Join(progressDir(), work.Hash(abs)+".json")
}

func progressDir() string { return filepath.Join(userdirs.State(), "interviews") }

// Unwritten lists the features under a folder whose interview has begun, and that have no spec yet.
func Unwritten(dir string) []string {
	root, _ := filepath.Abs(dir)
	entries, _ := os.ReadDir(progressDir())
	var paths []string
	for _, entry := range entries {
		p, err := readProgress(filepath.Join(progressDir(), entry.Name()))
		if err != nil || p.Path == "" {
			continue // opening that interview says what is wrong
		}
		relative, err := filepath.Rel(root, p.Path)
		if _, unwritten := spec.Load(p.Path); err == nil && filepath.IsLocal(relative) && unwritten != nil {
			paths = append(paths, filepath.Join(dir, relative))
		}
	}
	slices.Sort(paths)
	return paths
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

func (s *Session) store() error {
	s.progress.Path, _ = filepath.Abs(s.saved.Path)
	data, _ := json.MarshalIndent(s.progress, "", "  ") // text and numbers always encode
	return atomicfile.SaveMode(progressPath(s.saved.Layout), data, 0o600)
}

// forgetSorting has the notes sorted again, after they have changed.
func (p *progress) forgetSorting() {
	p.Answers = slices.DeleteFunc(p.Answers, func(a answer) bool { return a.ID == notesID })
	p.Settled = slices.DeleteFunc(p.Settled, func(id string) bool { return id == notesID })
}
