// Package textfile reads text as people save it, and edits it without disturbing the other bytes.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/specvise/internal/fault"
)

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

// Decode accepts UTF-8, UTF-16 and Windows-1252, with any line ends.
func Decode(path string, data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, tooLarge(path)
	}
	f := &File{path: path, encoding: detect(data)}
	if at := strayByte(data, f.encoding); at >= 0 {
		return nil, fault.At(path, 1+bytes.Count(data[:at], []byte("\n")), fmt.Sprintf("the file is UTF-8, but the byte 0x%X on this line is not", data[at]),
			"type the character again, and save the file as UTF-8")
	}
	if f.encoding != nil {
		decoded, err := f.encoding.NewDecoder().Bytes(data)
		// Text that does not survive the round trip would be saved damaged by an edit.
		if again, _ := f.encoding.NewEncoder().Bytes(decoded); err != nil || !bytes.Equal(again, data) {
			return nil, notText(path)
		}
		data = decoded
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, notText(path)
	}
	f.saved = string(data)
	f.Text = plain(strings.TrimPrefix(f.saved, byteOrderMark))
	return f, nil
}

func plain(text string) string {
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(text, "\r\n", "\n")
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return strings.ReplaceAll(text, noBreakSpace, " ")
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

// strayByte finds the first flaw of a file that is mostly UTF-8, which Windows-1252 would garble. It is -1 for others.
func strayByte(data []byte, detected encoding.Encoding) int {
	if detected != charmap.Windows1252 || bytes.IndexByte(data, 0) >= 0 {
		return -1
	}
	first, lead := -1, 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if size > 1 {
			lead++
		} else if r == utf8.RuneError {
			lead--
			if first < 0 {
				first = i
			}
		}
		i += size
	}
	if lead < 0 && !bytes.HasPrefix(data, []byte(byteOrderMark)) {
		return -1
	}
	return first
}

func notText(path string) error {
	return fault.At(path, 0, "not text in UTF-8, UTF-16 or Windows-1252 (it looks like a binary file)",
		"name a text file, or save this one as UTF-8")
}
