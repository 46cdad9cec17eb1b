package proc

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/specvise/internal/text/secret"
)

// streams copies through pipes of its own, because exec would wait for every descendant that holds one.
type streams struct {
	heard   atomic.Int64 // when the command last printed
	writing sync.Mutex
	copying sync.WaitGroup
	ours    []*os.File
}

func (s *streams) start(cmd *exec.Cmd, c Command) error {
	inR, inW, inErr := os.Pipe()
	outR, outW, outErr := os.Pipe()
	errR, errW, errErr := os.Pipe()
	s.ours = []*os.File{inW, outR, errR}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = inR, outW, errW
	if c.Stdout == c.Stderr { // one pipe keeps their order
		cmd.Stderr = outW
	}
	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		err = cmd.Start()
	}
	closeAll(inR, outW, errW)
	if err != nil {
		closeAll(s.ours...)
		return err
	}
	go func() {
		if c.Stdin != nil {
			_, _ = io.Copy(inW, c.Stdin) // a command need not read its input
		}
		closeAll(inW)
	}()
	s.copying.Go(func() { s.copy(c.Stdout, outR, c.Secrets) })
	s.copying.Go(func() { s.copy(c.Stderr, errR, c.Secrets) })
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
		s.heard.Store(time.Now().UnixNano())
		if err != nil {
			return
		}
	}
}

// drain waits for the last output, but not for a descendant that escaped with the pipe.
func (s *streams) drain() {
	timer := time.AfterFunc(grace, func() { closeAll(s.ours...) })
	s.copying.Wait()
	timer.Stop()
	closeAll(s.ours...)
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
