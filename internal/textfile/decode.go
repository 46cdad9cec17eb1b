// Package textfile reads text as people save it, and edits it without disturbing the other bytes.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/specvise/internal/fault"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 8 << 20

const (
	byteOrderMark = "\ufeff"
	noBreakSpace  = "\u00a0"
)

// File is decoded text that remembers how it was saved.
type File struct {
	// Text is UTF-8 with "\n" line ends, no byte-order mark and no non-breaking spaces.
	Text string

	path     string
	saved    string            // UTF-8, but otherwise as saved
	encoding encoding.Encoding // nil for UTF-8
}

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
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.File(path, err)
	}
	return data, nil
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

// Decode accepts UTF-8, UTF-16 and Windows-1252, with any line ends.
func Decode(path string, data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, tooLarge(path)
	}
	f := &File{path: path, encoding: detect(data)}
	if f.encoding != nil {
		decoded, err := f.encoding.NewDecoder().Bytes(data)
		if err != nil || !f.encodesTo(decoded, data) {
			return nil, notText(path)
		}
		data = decoded
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, notText(path)
	}
	f.saved = string(data)
	f.Text = strings.TrimPrefix(f.saved, byteOrderMark)
	f.Text = strings.ReplaceAll(f.Text, "\r\n", "\n")
	f.Text = strings.ReplaceAll(f.Text, "\r", "\n")
	f.Text = strings.ReplaceAll(f.Text, noBreakSpace, " ")
	return f, nil
}

// encodesTo guards edits: text that does not survive the round trip would be saved damaged.
func (f *File) encodesTo(decoded, original []byte) bool {
	again, err := f.encoding.NewEncoder().Bytes(decoded)
	return err == nil && bytes.Equal(again, original)
}

func detect(data []byte) encoding.Encoding {
	// Without a mark, UTF-16 gives itself away by the zero half of each ASCII letter.
	unmarked := func(zero int) bool {
		return len(data) >= 4 && data[zero] == 0 && data[zero+2] == 0 && data[1-zero] != 0 && data[3-zero] != 0
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), unmarked(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), unmarked(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return nil
	}
	return charmap.Windows1252
}

func notText(path string) error {
	return fault.At(path, 0, "not text in UTF-8, UTF-16 or Windows-1252 (it looks like a binary file)",
		"name a text file, or save this one as UTF-8")
}

func tooLarge(path string) error {
	return fault.At(path, 0, fmt.Sprintf("larger than the limit of %d MiB", MaxSize>>20), "split it into smaller files")
}
