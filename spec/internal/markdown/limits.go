package markdown

import "fmt"

// Limits that bound the parser's time and memory, which grow with depth times lines.
const (
	maxDepth      = 20
	maxLines      = 200_000
	maxContainers = 100_000 // lists and quotations, of which one line can open many
	maxComments   = 10_000
	maxText       = 4 << 20 // bytes, without inline images, which cost nothing to read
)

// Refusal tells of a file that would cost too much to parse.
type Refusal struct {
	Offset int // or None, for the file as a whole
	Cause  string
}

func tooMany(offset, limit int, what string) *Refusal {
	return &Refusal{offset, fmt.Sprintf("more than the limit of %d %s", limit, what)}
}

func (p *Page) pastLimit(size int) *Refusal {
	if len(p.Comments) > maxComments {
		return tooMany(p.Comments[maxComments].Start, maxComments, "comments")
	}
	for _, image := range p.Images {
		size -= image.End - image.Start
	}
	if size > maxText {
		return tooMany(None, maxText>>20, "MiB of text, inline images aside")
	}
	return nil
}
