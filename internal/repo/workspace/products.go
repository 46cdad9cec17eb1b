package workspace

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
)

// forgetProducts lets the next checkout remove what setup made.
func (w *Workspace) forgetProducts() {
	for name, e := range w.products {
		if now, exists := w.clean[name]; exists && e.IsDir() == now.IsDir() {
			delete(w.clean, name)
		}
	}
	// Some of those paths may be tracked by now, and must then be written again.
	w.products, w.copied, w.root.isStaged = nil, nil, true
	w.root.hasFetchedModules = false
}

// untracked lists what has been added since the last checkout.
func (w *Workspace) untracked(ctx context.Context) (listing, error) {
	now, err := w.record(ctx)
	for name := range w.clean {
		delete(now, name)
	}
	return now, err
}

// keepProducts marks all that has been added since the last checkout as made by setup. Of the files
// in fragile folders it keeps spares.
func (w *Workspace) keepProducts(ctx context.Context) (err error) {
	if w.products, err = w.untracked(ctx); err != nil {
		return err
	}
	w.root.hasFetchedModules = exists(filepath.Join(w.dir, ".git", "modules"))
	if err := Remove(w.spares()); err != nil {
		return err
	}
	for name, e := range w.products {
		w.clean[name] = e
		if w.fragile[path.Dir(name)] && !e.IsDir() {
			if err := duplicate(filepath.Join(w.dir, name), filepath.Join(w.spares(), name)); err != nil {
				return fault.File(filepath.Join(w.dir, name), err)
			}
		}
	}
	return w.noteProducts(w.products)
}

// productLine holds a product's name, time and sum. The note's own time would not do: an edit can fall in the same tick.
const productLine = "%q %d %q\n"

// noteProducts tells a later process which files are no agent's work, should this one be killed.
func (w *Workspace) noteProducts(l listing) error {
	var note []byte
	for name, e := range l {
		note = fmt.Appendf(note, productLine, name, e.ModTime().UnixNano(), e.sum)
	}
	return writeFiles(w.home, map[string]string{productList: string(note)})
}

func (w *Workspace) spares() string { return filepath.Join(w.home, ".spares") }

// recallProducts picks from a listing what an earlier process's setup made, sealed as it was then.
func (w *Workspace) recallProducts(now listing) listing {
	products := listing{}
	note, _ := os.ReadFile(filepath.Join(w.home, productList)) // there is none without setup
	for line := range strings.Lines(string(note)) {
		var name, sum string
		var written int64
		_, err := fmt.Sscanf(line, productLine, &name, &written, &sum)
		if e, exists := now[name]; err == nil && exists && e.ModTime().UnixNano() == written {
			products[name] = entry{e.FileInfo, sum}
		}
	}
	return products
}

// restoreProducts puts back the products that the last checkout found changed or gone, and returns
// those of which there is no spare.
func (w *Workspace) restoreProducts(ctx context.Context) (lost []string, err error) {
	isTaken := func(name string) bool { e, exists := w.clean[name]; return exists && !e.IsDir() }
	var restored []string
	for name, e := range w.products {
		if _, exists := w.clean[name]; exists || outermost(name, isTaken) != "" {
			continue
		}
		if e.IsDir() {
			err = os.MkdirAll(filepath.Join(w.dir, name), 0o755)
		} else {
			err = duplicate(filepath.Join(w.spares(), name), filepath.Join(w.dir, name))
		}
		if err != nil {
			lost = append(lost, name)
		}
		restored = append(restored, name)
	}
	if len(restored) == 0 || len(lost) > 0 {
		return lost, nil
	}
	if w.clean, err = w.record(ctx); err != nil {
		return nil, err
	}
	for _, name := range restored {
		w.products[name] = w.clean[name]
	}
	return nil, nil
}

// looseProducts lists what setup or build made and git does not ignore.
func (w *Workspace) looseProducts(ctx context.Context) ([]string, error) {
	if len(w.products) == len(w.copied) && w.built == nil {
		return nil, nil
	}
	names, err := w.root.view.List(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--directory", "--no-empty-directory")
	return slices.DeleteFunc(names, func(name string) bool { return w.copied[strings.TrimSuffix(name, "/")].FileInfo != nil }), err
}
