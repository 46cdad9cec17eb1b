package proc

import (
	"io"
	"slices"
	"testing"
)

// writeInPieces shows that the result does not depend on how a pipe cuts the output.
func writeInPieces(w io.Writer, text string, size int) {
	for piece := range slices.Chunk([]byte(text), size) {
		_, _ = w.Write(piece)
	}
}

func TestExcerpt(t *testing.T) {
	for text, want := range map[string]string{
		"":                 "",
		"abcdef":           "abcdef",
		"abcdefg":          "abc\n[... 1 bytes left out ...]\nefg",
		"abcdefghijklmnop": "abc\n[... 10 bytes left out ...]\nnop",
		"abéxyz":           "ab?\n[... 1 bytes left out ...]\nxyz",
	} {
		for _, size := range []int{1, 4, 100} {
			e := &Excerpt{Limit: 3}
			writeInPieces(e, text, size)
			if got := e.String(); got != want {
				t.Errorf("%q in pieces of %d gives %q, want %q", text, size, got, want)
			}
		}
	}
}

func TestLines(t *testing.T) {
	for text, want := range map[string][]string{"": nil, "a\n\nb": {"a", "b"}, "a\r\nb\r\n": {"a", "b"}, "abcdefgh\ni\n": {"abcd", "i"}} {
		for _, size := range []int{1, 3, 100} {
			var got []string
			l := &Lines{Limit: 4, Line: func(line []byte) { got = append(got, string(line)) }}
			writeInPieces(l, text, size)
			l.Flush()
			if !slices.Equal(got, want) {
				t.Errorf("%q in pieces of %d gives %q, want %q", text, size, got, want)
			}
		}
	}
}
