package proc

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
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
	s.copying.Go(func() { s.copy(c.Stdout, outR) })
	s.copying.Go(func() { s.copy(c.Stderr, errR) })
	return nil
}

func (s *streams) copy(to io.Writer, from io.Reader) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if n > 0 && to != nil {
			s.writing.Lock()
			_, _ = to.Write(buffer[:n]) // a full log must not block the command
			s.writing.Unlock()
		}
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
