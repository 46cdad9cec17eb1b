package integrate

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
)

var errEdited = errors.New("the file has been edited")

// stamped is a file that specvise writes whole. Its last line is a comment with a hash of the rest,
// which tells an older release's file, to be replaced, from one that the user has made their own.
type stamped struct{ text, openComment, closeComment string }

func (s stamped) update(now []byte) ([]byte, error) {
	found, want := withLF(string(now)), s.stamp(withLF(s.text))
	lastLine := strings.LastIndex(strings.TrimSuffix(found, "\n"), "\n") + 1
	switch {
	case found == want:
		return now, nil
	case found != "" && found != s.stamp(found[:lastLine]):
		return nil, errEdited
	}
	return []byte(want), nil
}

func (s stamped) stamp(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s%sspecvise init --integrate updates this file unless you edit it. %x%s\n", text, s.openComment, sum[:4], s.closeComment)
}

// withLF undoes what git may do to line ends in a checkout.
func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
