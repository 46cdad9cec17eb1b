// Package journal is a feature's append-only record of attempts, waits and costs.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"sync"
	"time"

	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/versioned"
)

const version = 1

// Journal is the file and what it adds up to. Several processes may append to one file.
type Journal struct {
	path string

	mu     sync.Mutex
	offset int64 // of the first byte not yet read
	torn   bool  // the file ends within a line
	lines  []line
	state  state
}

// Open reads a journal, which need not exist yet.
func Open(path string) (*Journal, error) {
	j := &Journal{path: path, state: state{
		tasks: map[taskKey]History{}, latest: map[string]string{}, attempts: map[string]int{}, spent: map[string]record.Spent{}, refused: map[string][]string{},
	}}
	return j, j.Refresh()
}

// Refresh reads what other processes have appended.
func (j *Journal) Refresh() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.refresh()
}

func (j *Journal) refresh() error {
	file, err := os.Open(j.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fault.File(j.path, err)
	}
	defer file.Close()
	unread, err := io.ReadAll(io.NewSectionReader(file, j.offset, math.MaxInt64))
	if err != nil {
		return fault.File(j.path, err)
	}
	whole := bytes.LastIndexByte(unread, '\n') + 1
	j.torn = whole < len(unread)
	for text := range bytes.Lines(unread[:whole]) {
		var e line
		err := json.Unmarshal(text, &e)
		if err != nil || e.Version > version {
			if err := versioned.Check(j.path, text, "v", version); err != nil {
				return err
			}
		}
		j.offset += int64(len(text))
		if err == nil { // or else it was cut short by a crash or a full disk, and never took effect
			j.lines = append(j.lines, e)
			j.state.apply(e)
		}
	}
	return nil
}

// Append adds an event. When it returns, whatever decides a task's fate survives a crash of the machine.
func (j *Journal) Append(event Event) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	e := event.line
	e.Version, e.At = version, time.Now().UTC()
	var text bytes.Buffer
	if j.torn {
		text.WriteString("!\n") // spoils the remnant, which may lack only its line end
	}
	if err := json.NewEncoder(&text).Encode(e); err != nil {
		return err
	}
	// These are of no use after a reboot, or are followed at once by an event that is synced.
	passing := e.Kind == spawned || e.Kind == red || e.Kind == started || e.Kind == called || e.Kind == implementing
	passing = passing || e.Kind == reached // git does not sync the objects that it names either
	err := appendTo(j.path, text.Bytes(), !passing)
	if refreshErr := j.refresh(); err == nil {
		return refreshErr
	}
	return fault.File(j.path, err)
}

func appendTo(path string, text []byte, durable bool) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	if _, err = file.Write(text); err == nil && durable {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func (j *Journal) all() []line {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.lines
}
