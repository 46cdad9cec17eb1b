package markdown

// linkSections ties each block to its heading, and stretches each heading over its section.
func linkSections(blocks []Block) {
	open := None
	closeAt := func(level, next int) {
		for open != None && blocks[open].Level >= level {
			blocks[open].Next = next
			for i := blocks[next-1].Section; i != None && blocks[i].Tag; i = blocks[i].Section {
				blocks[open].Whole.End = max(blocks[open].Whole.End, blocks[i].Whole.End)
			}
			for i := next - 1; i != None; i = blocks[i].Parent {
				blocks[open].Whole.End = max(blocks[open].Whole.End, blocks[i].Whole.End)
			}
			open = blocks[open].Section
		}
	}
	for i := range blocks {
		for open != None && blocks[open].Tag && blocks[open].Next <= i {
			open = blocks[open].Section
		}
		if blocks[i].Kind == Heading && !blocks[i].Tag {
			closeAt(blocks[i].Level, i)
		}
		if blocks[i].Section = open; blocks[i].Kind == Heading {
			open = i
		}
	}
	closeAt(0, len(blocks))
}
