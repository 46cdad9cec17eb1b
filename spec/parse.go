package spec

import (
	"errors"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/textfile"
	"example.com/specvise/spec/internal/markdown"
)

// Parse reads one file. The path tells what part the file plays; nothing is opened.
func Parse(path string, data []byte) (*Document, error) {
	return parsePart(path, data, partByName(path), true)
}

// parsePart reads a file of a feature. It is alone if no other file is the task list.
func parsePart(path string, data []byte, part Part, alone bool) (*Document, error) {
	file, err := textfile.Decode(path, data)
	if err != nil {
		return nil, err
	}
	doc := &Document{Path: path, Part: part, Text: file.Text, file: file}
	page, err := markdown.Parse(doc.Text)
	if limit, ok := errors.AsType[*markdown.LimitError](err); ok {
		line := 0
		if limit.Offset != markdown.None {
			line = 1 + strings.Count(doc.Text[:limit.Offset], "\n")
		}
		return nil, fault.At(path, line, limit.Cause, "split or flatten the file")
	}
	doc.view, doc.images, doc.positions = page.View, page.Images, newPositions(doc.Text)
	if err := doc.readFrontMatter(page); err != nil {
		return nil, err
	}

	r := newReader(doc, page, alone)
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
	slices.SortStableFunc(doc.marks, func(a, b *mark) int { return a.Start - b.Start })
	doc.looksLikePlan = len(doc.Requirements)+len(doc.Tasks) == 0 && r.looksLikePlan()
	if doc.Dialect == "" {
		doc.Dialect = r.dialect()
	}
	if doc.Dialect == Kiro || doc.Dialect != Native && r.isConductor() {
		doc.reopenQueued()
	}
	return doc, nil
}
