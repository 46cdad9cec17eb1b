//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSaveWritesThroughLinksToANewFile(t *testing.T) {
	dir, longest := t.TempDir(), strings.Repeat("n", 255)
	for link, target := range map[string]string{"first": "second", "second": longest} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	if err := Save(filepath.Join(dir, "first"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(dir)
	if got, err := os.ReadFile(filepath.Join(dir, longest)); string(got) != "new" || len(entries) != 3 {
		t.Errorf("got %q, %v, among %v", got, err, entries)
	}
}
