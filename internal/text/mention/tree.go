package mention

import (
	"path"
	"strings"
	"unicode/utf8"
)

// Tree returns the files of a drawing of folders, each with the use that its comment states.
func Tree(code string) []Mention {
	if !strings.Contains(code, "── ") {
		return nil
	}
	type folder struct {
		column int
		path   string
	}
	var mentions []Mention
	var above []folder
	offset := 0
	for line := range strings.Lines(code) {
		entry := strings.TrimLeft(line, "│├└─| \t")
		indent := len(line) - len(entry)
		name, start := entry[:pathEnd(entry, 0)], offset+indent
		offset += len(line)
		if strings.TrimSpace(entry) == "" || entry[0] == '#' {
			continue
		}
		column := utf8.RuneCountInString(line[:indent])
		for len(above) > 0 && above[len(above)-1].column >= column {
			above = above[:len(above)-1]
		}
		full := name
		if first := strings.Fields(entry)[0]; name == "" || strings.HasSuffix(first, "/") {
			name, full = first, first // a folder such as [id]/
		}
		if len(above) > 0 {
			full = path.Join(above[len(above)-1].path, full)
		}
		if len(full) > longestPath {
			break
		}
		if strings.HasSuffix(name, "/") || path.Ext(name) == "" {
			above = append(above, folder{column, full})
		} else if looksLikePath(full, true) {
			use := remarkOf(strings.TrimSpace(entry[len(name):]))
			mentions = append(mentions, Mention{Text: full, Start: start, End: start + len(name), IsPath: true, Use: use})
		}
	}
	return mentions
}
