// Floor only reads and parses every Markdown file under a folder, on all cores.
package main

import (
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/text"
)

func main() {
	paths := make(chan string, 64)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			parser := goldmark.DefaultParser()
			for path := range paths {
				data, err := os.ReadFile(path)
				if err != nil {
					log.Fatal(err)
				}
				parser.Parse(text.NewReader(data))
			}
		})
	}
	err := filepath.WalkDir(os.Args[1], func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".md") {
			paths <- path
		}
		return err
	})
	close(paths)
	if workers.Wait(); err != nil {
		log.Fatal(err)
	}
}
