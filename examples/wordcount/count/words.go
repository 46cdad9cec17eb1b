// Package count splits text into words.
package count

import (
	"io"
	"strings"
	"unicode"
)

// Words returns the words of a text, in lower case.
func Words(r io.Reader) ([]string, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(string(text)), isGap), nil
}
