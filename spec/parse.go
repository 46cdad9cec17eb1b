package spec

import (
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/spec/internal/markdown"
)

// Parse reads one file. The path tells what part the file plays; nothing is opened.
func Parse(path string, data []byte) (*Document, error) {
	return parse(path, data, setting{part: partByName(path), alone: true})
}

// setting is what the rest of its feature means for the reading of one file.
type setting struct {
	part           Part
	alone          bool // no other file is the feature's task list
	isFirstReading bool // see Feature.AsFirstRead
}

func parse(path string, data []byte, in setting) (*Document, error) {
	file, err := textfile.Decode(path, data)
	if err != nil {
		return nil, err
	}
	page, refusal := markdown.Parse(file.Text)
	if refusal != nil {
		line := 0
		if refusal.Offset != markdown.None {
			line = 1 + strings.Count(file.Text[:refusal.Offset], "\n")
		}
		return nil, fault.At(path, line, refusal.Cause, "split or flatten the file")
	}
	defer page.Close()
	doc := &Document{Path: path, Part: in.part, Text: file.Text, file: file, view: page.View, images: page.Images}
	doc.freeStories = sync.OnceValue(func() map[string]bool { return freeStories(doc.Text) })
	doc.marks = sync.OnceValue(func() []mark { return marksOf(doc.Text) })
	if err := doc.readFrontMatter(page); err != nil {
		return nil, err
	}
	r := newReader(doc, page, in)
	defer r.close()
	r.read()
	return doc, nil
}

func (r *reader) read() {
	doc := r.doc
	r.readTasks()
	switch doc.Part {
	case SpecPart:
		r.readRequirements()
		r.readSections()
		r.readPassages()
	case CompanionPart:
		r.readSections()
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
}
