package spec

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/fault"
	"example.com/specvise/spec/internal/markdown"
)

// formatVersion is the newest "specvise:" front matter that this release reads.
const formatVersion = 1

// readFrontMatter looks above the first heading, so that a note over the front matter does not hide it.
func (d *Document) readFrontMatter(page *markdown.Page) error {
	head := d.Text[:page.FrontMatter.End]
	if head == "" {
		top, _, _ := strings.Cut(d.Text[:min(len(d.Text), 2048)], "\n#")
		_, head, _ = strings.Cut(top, "---\n")
	}
	if strings.Contains(head, "\ndepends_on:") {
		var order struct {
			DependsOn []string `yaml:"depends_on"`
		}
		_ = yaml.Unmarshal([]byte(head), &order) // front matter of another shape orders nothing
		d.DependsOn = order.DependsOn
	}
	for line := range strings.Lines(head) {
		key, value, _ := strings.Cut(line, ":")
		value, _, _ = strings.Cut(value, "#")
		key, value = strings.ToLower(strings.TrimRight(key, " \t")), strings.Trim(value, " \t\n\"'“”‘’")
		if key == "granularity" {
			d.granularity = value
		}
		if key != "specvise" {
			continue
		}
		version, err := strconv.Atoi(strings.TrimSuffix(value, ".0"))
		switch {
		case err != nil || version < 1:
			above, _, _ := strings.Cut(d.Text, line)
			return fault.At(d.Path, 1+strings.Count(above, "\n"), "the format version is not a whole number", `write "specvise: 1"`)
		case version > formatVersion:
			return fault.Newer(d.Path, version, formatVersion)
		}
		d.Dialect = Native
	}
	return nil
}
