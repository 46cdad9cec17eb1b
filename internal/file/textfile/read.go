package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"syscall"

	"example.com/specvise/internal/fault"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 8 << 20

// ReadBytes returns a regular file's content, and refuses one over MaxSize before reading it.
func ReadBytes(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fault.File(path, err)
	case !info.Mode().IsRegular():
		return nil, fault.At(path, 0, "not a regular file", "name a text file")
	case info.Size() > MaxSize:
		return nil, tooLarge(path)
	}
	// A regular file never blocks, and saying so spares four system calls.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, fault.File(path, err)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(file); err != nil {
		return nil, fault.File(path, err)
	}
	return data.Bytes(), nil
}

// ReadAll reads a stream up to MaxSize. The name is for messages.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, fault.File(name, err)
	}
	if len(data) > MaxSize {
		return nil, tooLarge(name)
	}
	return data, nil
}

// Read reads and decodes a file.
func Read(path string) (*File, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, data)
}

func tooLarge(path string) error {
	return fault.At(path, 0, fmt.Sprintf("larger than the limit of %d MiB", MaxSize>>20), "split it into smaller files")
}
