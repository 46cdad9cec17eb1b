package lsp

import (
	"bytes"
	"cmp"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/specvise/spec"
)

// A document's Text has other line ends than the editor's, and plain spaces for non-breaking ones.
// Neither changes a line's number or a count of UTF-16 units, so a position holds for both.

// offsetOf finds a position in a text. One past the end of its line, or of the text, stands for that end.
func offsetOf(text []byte, p position) int {
	at := 0
	for range p.Line {
		n := bytes.IndexAny(text[at:], "\r\n")
		if n < 0 {
			return len(text)
		}
		at += n + 1
		if bytes.HasPrefix(text[at-1:], []byte("\r\n")) {
			at++
		}
	}
	for units := 0; units < p.Character && at < len(text) && text[at] != '\r' && text[at] != '\n'; {
		r, size := utf8.DecodeRune(text[at:])
		at, units = at+size, units+utf16.RuneLen(r)
	}
	return at
}

func spanOf(p spec.Place) span {
	return span{positionOf(p.Doc, p.Start), positionOf(p.Doc, p.End)}
}

func positionOf(doc *spec.Document, offset int) position {
	at := spec.Place{Doc: doc, Start: offset, End: offset}
	p := position{Line: at.Line() - 1}
	for _, r := range doc.Text[at.Lines().Start:offset] {
		p.Character += utf16.RuneLen(r)
	}
	return p
}

// firstLine is the whole line on which a place starts.
func firstLine(p spec.Place) spec.Place { return p.Slice(0, 0).Lines() }

// touches counts the end of a place in, since a cursor stands between two characters.
func touches(p, cursor spec.Place) bool {
	return p.Doc == cursor.Doc && p.Start <= cursor.End && cursor.Start <= p.End
}

func byStart(a, b spec.Place) int {
	return cmp.Or(cmp.Compare(a.Doc.Path, b.Doc.Path), a.Start-b.Start)
}

// pathOf returns the absolute path of a file: URI, and "" for any other.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return ""
	}
	path := u.Path
	if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	} else if rest := strings.TrimPrefix(path, "/"); filepath.VolumeName(rest) != "" {
		path = rest
	}
	if !filepath.IsAbs(path) {
		return ""
	}
	return filepath.Clean(path)
}

func uriOf(path string) string {
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if share, isShare := strings.CutPrefix(u.Path, "//"); isShare {
		u.Host, u.Path, _ = strings.Cut(share, "/") // a Windows share
	}
	return u.String()
}
