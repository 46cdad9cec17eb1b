package executor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// feed is a file of a run's latest events, for another process to follow.
type feed struct {
	path string
	mu   sync.Mutex
	file *logFile
}

func (s *session) feedPath() string { return filepath.Join(s.dir, "live.log") }

func (f *feed) add(e Event) {
	f.mu.Lock()
	defer f.mu.Unlock()
	const most = 1 << 20
	if f.file == nil || f.file.written > most {
		f.close()
		_ = os.Remove(f.path)
		f.file = &logFile{path: f.path}
	}
	label, isSpecial := map[Step]string{StepOutput: "|", StepLanded: "", StepFailed: ""}[e.Step]
	if !isSpecial {
		label = string(e.Step) + ":"
	}
	fmt.Fprintln(f.file, strings.TrimSpace(e.Task+" "+label), e.Text)
}

func (f *feed) close() {
	if f.file != nil {
		_ = f.file.Close()
	}
}

// ReadOutput returns the last lines of what a feature's latest run and its agents have said,
// whichever process runs it. They are for people to read, and have no fixed form.
func ReadOutput(ctx context.Context, path string) ([]string, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	text, err := readIfThere(s.feedPath())
	if len(text) == 0 {
		return nil, err
	}
	const most = 500
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	return lines[max(len(lines)-most, 0):], nil
}
