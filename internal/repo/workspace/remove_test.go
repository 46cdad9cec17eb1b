package workspace

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/specvise/internal/testenv"
)

func TestRemoveFollowsNoLink(t *testing.T) {
	top := t.TempDir()
	testenv.Write(t, top, "kept/a/b/c/d/file", "kept", "doomed/a/b/c/d/file", "doomed")
	for _, link := range []string{"link", "doomed/link"} {
		if err := os.Symlink(filepath.Join(top, "kept"), filepath.Join(top, link)); err != nil {
			t.Skip(err)
		}
	}
	for _, name := range []string{"link", "doomed"} {
		if err := Remove(filepath.Join(top, name)); err != nil || exists(filepath.Join(top, name)) {
			t.Errorf("%s is still there: %v", name, err)
		}
	}
	if !exists(filepath.Join(top, "kept/a/b/c/d/file")) {
		t.Error("a file behind a link was deleted")
	}
}
