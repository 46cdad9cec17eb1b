package atomicfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"example.com/specvise/internal/file/atomicfile"
)

func TestUpdatesAtOnceAllLand(t *testing.T) {
	const writers = 20
	dir := t.TempDir()
	path := filepath.Join(dir, "list")
	var all sync.WaitGroup
	for range writers {
		all.Go(func() {
			if err := atomicfile.Update(path, func(now []byte) ([]byte, error) { return append(now, 'x'), nil }); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	data, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); len(data) != writers || len(entries) != 1 {
		t.Errorf("%d of %d updates landed, and the folder holds %v", len(data), writers, entries)
	}
}

func TestSwapKeepsAnotherEdit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "list")
	if err := atomicfile.Swap(path, nil, []byte("first")); err != nil {
		t.Fatal(err)
	}
	err := atomicfile.Swap(path, nil, []byte("second"))
	if data, _ := os.ReadFile(path); !errors.Is(err, atomicfile.ErrChanged) || string(data) != "first" {
		t.Errorf("got %v, and the file holds %q", err, data)
	}
}
