package spec

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/textfile"
	"example.com/specvise/spec/internal/markdown"
)

// formatVersion is the newest "specvise:" front matter that this release reads.
const formatVersion = 1

// Parse reads one file. The path tells what part the file plays; nothing is opened.
func Parse(path string, data []byte) (*Document, error) {
	return parsePart(path, data, partByName(path))
}

func parsePart(path string, data []byte, part Part) (*Document, error) {
	file, err := textfile.Decode(path, data)
	if err != nil {
		return nil, err
	}
	doc := &Document{Path: path, Part: part, Text: file.Text, file: file}
	page, err := markdown.Parse(doc.Text)
	if limit, ok := errors.AsType[*markdown.LimitError](err); ok {
		line := 1 + strings.Count(doc.Text[:limit.Offset], "\n")
		return nil, fault.At(path, line, limit.Cause, "split or flatten the file")
	}
	doc.view, doc.lineStarts = page.View, lineStarts(doc.Text)
	if err := doc.readFrontMatter(page); err != nil {
		return nil, err
	}

	r := newReader(doc, page)
	r.readTasks()
	if part == SpecPart {
		r.readRequirements()
	}
	if part != TasksPart {
		r.readSections()
	}
	r.readBullets()
	r.readLinks()
	r.readPassages()
	r.listUnread()
	slices.SortStableFunc(doc.Unread, func(a, b Unread) int { return a.Place.Start - b.Place.Start })
	if doc.Dialect == "" {
		doc.Dialect = r.dialect()
	}
	return doc, nil
}

// readFrontMatter looks above the first heading, so that a note over the front matter does not hide it.
func (d *Document) readFrontMatter(page *markdown.Page) error {
	head := d.Text[:page.FrontMatter.End]
	if head == "" {
		top, _, _ := strings.Cut(d.Text[:min(len(d.Text), 2048)], "\n#")
		_, head, _ = strings.Cut(top, "---\n")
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
