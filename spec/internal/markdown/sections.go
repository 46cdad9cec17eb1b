package markdown

import (
	"slices"
	"strings"
)

// linkSections ties each block to its heading, and stretches each heading over its section.
func linkSections(blocks []Block) {
	open := None
	closeAt := func(level, next int) {
		for open != None && blocks[open].Level >= level {
			blocks[open].Next = next
			blocks[open].Whole.End = max(blocks[open].Whole.End, blocks[next-1].Whole.End)
			for i := blocks[next-1].Section; i != None && blocks[i].Tag; i = blocks[i].Section {
				blocks[open].Whole.End = max(blocks[open].Whole.End, blocks[i].Whole.End)
			}
			for i := blocks[next-1].Parent; i != None; i = blocks[i].Parent {
				blocks[open].Whole.End = max(blocks[open].Whole.End, blocks[i].Whole.End)
			}
			open = blocks[open].Section
		}
	}
	for i := range blocks {
		for open != None && blocks[open].Tag && blocks[open].Next <= i {
			open = blocks[open].Section
		}
		if blocks[i].Kind == Heading {
			if !blocks[i].Tag {
				closeAt(blocks[i].Level, i)
			}
			blocks[i].Section, open = open, i
		} else {
			blocks[i].Section = open
		}
	}
	closeAt(0, len(blocks))
}

// withCapitalHeadings reads lines in capitals as the headings of a file that has no others.
func withCapitalHeadings(page *Page) []Block {
	if slices.ContainsFunc(page.Blocks, func(b Block) bool { return b.Kind == Heading }) {
		return page.Blocks
	}
	var out []Block
	moved := make([]int, len(page.Blocks)+1)
	for i, block := range page.Blocks {
		moved[i] = len(out)
		if block.Kind != Paragraph || block.Parent != None || block.Quoted {
			out = append(out, block)
			continue
		}
		start, inProse := block.Text.Start, false
		for line := range strings.Lines(page.View[block.Text.Start:block.Text.End]) {
			piece := block
			piece.Text = Range{start, start + len(strings.TrimSuffix(line, "\n"))}
			piece.Whole, piece.Next = piece.Text, None
			start += len(line)
			switch {
			case isCapitalLine(line):
				piece.Kind, piece.Level = Heading, 2
				out = append(out, piece)
			case inProse:
				last := &out[len(out)-1]
				last.Text.End, last.Whole.End = piece.Text.End, piece.Text.End
			default:
				out = append(out, piece)
			}
			inProse = piece.Kind == Paragraph
		}
	}
	moved[len(page.Blocks)] = len(out)
	for i := range out {
		if out[i].Parent != None {
			out[i].Parent = moved[out[i].Parent]
		}
		if out[i].Next == None {
			out[i].Next = i + 1
		} else {
			out[i].Next = moved[out[i].Next]
		}
	}
	return out
}

func isCapitalLine(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 4 && len(line) <= 40 && line[0] >= 'A' && line[0] <= 'Z' &&
		strings.Trim(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ /-&:") == ""
}
