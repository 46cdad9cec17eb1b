package proc

import (
	"errors"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"example.com/specvise/internal/text/secret"
)

// streams copies through pipes of its own, because exec would wait for every descendant that holds one.
type streams struct {
	quiet   *time.Timer // fires once the command has printed nothing for the time of silence
	silence time.Duration
	writing sync.Mutex
	copying sync.WaitGroup
	ours    []io.Closer
}

func (s *streams) start(cmd *exec.Cmd, c Command) error {
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	stderr, errErr := cmd.StderrPipe()
	if c.Stdout == c.Stderr { // one pipe keeps their order
		cmd.Stderr = cmd.Stdout
	}
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.ours = []io.Closer{stdin, stdout, stderr}
	go func() {
		if c.Stdin != nil {
			_, _ = io.Copy(stdin, c.Stdin) // a command need not read its input
		}
		_ = stdin.Close()
	}()
	s.copying.Go(func() { s.copy(c.Stdout, stdout, c.Secrets) })
	s.copying.Go(func() { s.copy(c.Stderr, stderr, c.Secrets) })
	return nil
}

// copy holds back an unfinished line, which may end in the first half of a secret.
func (s *streams) copy(to io.Writer, from io.Reader, secrets secret.Set) {
	const longestLine, longestSecret = 1 << 20, 1 << 14
	buffer, held := make([]byte, 32<<10), ""
	for {
		n, err := from.Read(buffer)
		held += string(buffer[:n])
		ready := strings.LastIndexByte(held, '\n') + 1
		if err != nil || len(secrets) == 0 {
			ready = len(held)
		} else if len(held) > longestLine {
			held = secrets.Mask(held)
			ready = max(len(held)-longestSecret, 0)
		}
		if ready > 0 && to != nil {
			s.writing.Lock()
			_, _ = io.WriteString(to, secrets.Mask(held[:ready])) // a full log must not block the command
			s.writing.Unlock()
		}
		held = held[ready:]
		s.quiet.Reset(s.silence)
		if err != nil {
			return
		}
	}
}

// drain waits for the last output, but not for a descendant that escaped with the pipe.
func (s *streams) drain() {
	timer := time.AfterFunc(grace, s.close)
	s.copying.Wait()
	timer.Stop()
	s.close()
}

func (s *streams) close() {
	for _, pipe := range s.ours {
		_ = pipe.Close()
	}
}
