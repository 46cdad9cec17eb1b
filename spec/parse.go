package spec

import (
	"errors"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/spec/internal/markdown"
)

// Parse reads one file. The path tells what part the file plays; nothing is opened.
func Parse(path string, data []byte) (*Document, error) {
	src, err := parseSource(path, data)
	if err != nil {
		return nil, err
	}
	return src.read(partByName(path), true)
}

// source is a file whose blocks are known, but not yet the part that it plays.
type source struct {
	path string
	file *textfile.File
	page *markdown.Page

	isFirstReading bool
}

func parseSource(path string, data []byte) (source, error) {
	file, err := textfile.Decode(path, data)
	if err != nil {
		return source{}, err
	}
	page, err := markdown.Parse(file.Text)
	if limit, ok := errors.AsType[*markdown.LimitError](err); ok {
		line := 0
		if limit.Offset != markdown.None {
			line = 1 + strings.Count(file.Text[:limit.Offset], "\n")
		}
		return source{}, fault.At(path, line, limit.Cause, "split or flatten the file")
	}
	return source{path: path, file: file, page: page}, nil
}

// clone allows for a second reading, since a reader narrows the blocks.
func (s source) clone() source {
	s.page = new(*s.page)
	s.page.Blocks = slices.Clone(s.page.Blocks)
	return s
}

// open starts to read a file of a feature. It is alone if no other file is the task list.
func (s source) open(part Part, alone bool) (*reader, error) {
	doc := &Document{Path: s.path, Part: part, Text: s.file.Text, file: s.file}
	doc.view, doc.images, doc.positions = s.page.View, s.page.Images, newPositions(doc.Text)
	if err := doc.readFrontMatter(s.page); err != nil {
		return nil, err
	}
	return newReader(doc, s, alone), nil
}

func (s source) read(part Part, alone bool) (*Document, error) {
	r, err := s.open(part, alone)
	if err != nil {
		return nil, err
	}
	defer r.close()
	doc := r.doc
	r.readTasks()
	if part == SpecPart {
		r.readRequirements()
	}
	if part != TasksPart {
		r.readSections()
	}
	if part == SpecPart {
		r.readPassages()
	}
	r.readBullets()
	r.readLinks()
	r.readPhases()
	r.readBlocks()
	r.listUnread()
	slices.SortStableFunc(doc.Unread, func(a, b Unread) int { return a.Place.Start - b.Place.Start })
	slices.SortStableFunc(doc.statuses, func(a, b *taskStatus) int { return a.Start - b.Start })
	doc.looksLikePlan = len(doc.Requirements)+len(doc.Tasks) == 0 && r.looksLikePlan()
	if doc.Dialect == "" {
		doc.Dialect = r.dialect()
	}
	if doc.Dialect == Kiro || doc.Dialect != Native && r.isConductor() {
		doc.reopenQueued()
	}
	return doc, nil
}
