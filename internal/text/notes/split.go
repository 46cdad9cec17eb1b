package notes

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

type shape uint8

const (
	prose shape = iota
	heading
	bullet
	subBullet
	code     // a command in a fence
	listing  // code in a programming language
	verbatim // other code, a table, a quotation, a comment
)

// fragment is a piece whose kind is still to be found.
type fragment struct {
	shape shape
	text  string
	place spec.Place
	// opensBlock is set on the first fragment of a paragraph or list item.
	opensBlock bool
	isChat     bool
}

type layoutPatterns struct{ marker, label, speaker, sentenceEnd, language *regexp.Regexp }

var layout = sync.OnceValue(func() layoutPatterns {
	return layoutPatterns{
		marker:      regexp.MustCompile(`^\s*(?:[-*+•–·▪◦]|\d{1,3}[.)]|[a-z]\))\s+(?:\[[ xX]\]\s+)?(?:\*\*[RC][\d.]+\*\*:?\s+)?|^\s*\[[ xX]?\]\s+`),
		label:       regexp.MustCompile(`^[*_]*(\pL[\pL '’/-]{0,30}?)[*_]*:[*_]*(?:\s+|$)`),
		speaker:     regexp.MustCompile(`^\[?\d{1,2}:\d\d[:\d]*(?: ?[apAP][mM])?\]? +<?@?[\pL._ -]{1,30}?[:>] +|^@?[\pL._ -]{1,30}? +[\[(]\d{1,2}:\d\d[^\])]*[\])]:? +`),
		language:    regexp.MustCompile("^(```|~~~) ?(go|rust|rs|py|python|ts|typescript|js|javascript|java|kotlin|ruby|swift|c|cpp|csharp|sql|proto|protobuf|graphql)\n"),
		sentenceEnd: regexp.MustCompile(`[\pL\d)"'\x60%]{2}[.!?]+( +)\p{Lu}`),
	}
})

// split leaves out nothing but white space and markup.
func split(doc *spec.Document) []fragment {
	var fragments []fragment
	done := 0
	keepUpTo := func(offset int) {
		if gap := trim(doc.All().Slice(done, max(offset, done))); hasWords(gap.Source()) {
			fragments = append(fragments, newFragment(verbatim, gap.Source(), gap))
		}
	}
	for _, p := range doc.Blocks {
		lines := p.Place.Lines()
		if lines.Start < done || !hasWords(p.Place.Source()) || p.Quoted || p.Form == spec.RowForm || strings.Contains(lines.Source(), "<!--") {
			continue
		}
		keepUpTo(lines.Start)
		fragments, done = append(fragments, fragmentsOf(p, lines)...), lines.End
	}
	keepUpTo(len(doc.Text))
	return fragments
}

// codeOf is a block of code without its fences.
func codeOf(block spec.Place) string {
	code := strings.TrimSpace(block.Source())
	if strings.HasPrefix(code, "```") || strings.HasPrefix(code, "~~~") {
		_, code, _ = strings.Cut(code, "\n")
		code = strings.TrimSuffix(strings.TrimSuffix(code, "```"), "~~~")
	}
	return strings.TrimSpace(code)
}

func fragmentsOf(p spec.Block, lines spec.Place) []fragment {
	switch p.Form {
	case spec.HeadingForm:
		text := strings.Trim(strings.TrimLeft(sentence.OneLine(lines.Source()), "#"), " ")
		return []fragment{newFragment(heading, text, lines)}
	case spec.CodeForm:
		text := codeOf(p.Place)
		if _, isCommand := Command(text); isCommand && !strings.Contains(text, "\n") {
			return []fragment{newFragment(code, text, lines)}
		}
		if layout().language.MatchString(p.Place.Source()) {
			return []fragment{newFragment(listing, text, lines)}
		}
		return []fragment{newFragment(verbatim, lines.Source(), lines)}
	}
	var fragments []fragment
	for i, at := range thoughts(lines) {
		marker := layout().marker.FindString(at.Source())
		switch text := at.Source()[len(marker):]; {
		case !hasWords(text):
			fragments = append(fragments, newFragment(verbatim, at.Source(), at))
		case p.Parent >= 0 && i == 0 && p.Form == spec.ItemForm, marker != "" && i > 0 && marker[0] == ' ':
			fragments = append(fragments, newFragment(subBullet, text, at))
		case marker != "":
			fragments = append(fragments, newFragment(bullet, text, at))
		default:
			isChat := layout().speaker.MatchString(text)
			for j, f := range sentences(at) {
				f.isChat, f.opensBlock = isChat, isChat && j == 0
				fragments = append(fragments, f)
			}
		}
	}
	fragments[0].opensBlock = true
	return fragments
}

func newFragment(s shape, text string, at spec.Place) fragment {
	return fragment{shape: s, text: sentence.Plain(sentence.OneLine(text)), place: at}
}

// thoughts joins the lines that were only wrapped, and parts those that say one thing each.
func thoughts(block spec.Place) []spec.Place {
	var found []spec.Place
	offset, previous, width := 0, "", wrapWidth(block.Source())
	for line := range strings.Lines(block.Source()) {
		at := block.Slice(offset, offset+len(strings.TrimRight(line, " \t\n")))
		if offset > 0 && isWrapped(previous, line, width) {
			found[len(found)-1].End = at.End
		} else {
			found = append(found, at)
		}
		offset, previous = offset+len(line), strings.TrimSpace(line)
	}
	return found
}

const narrowestWrap = 60

// wrapWidth is that of a paragraph's longest line. Lines that end in no full stop were not wrapped as prose is.
func wrapWidth(paragraph string) int {
	if !strings.ContainsAny(paragraph[max(len(paragraph)-2, 0):], ".?!:") {
		return math.MaxInt
	}
	width := narrowestWrap
	for line := range strings.Lines(paragraph) {
		width = max(width, len(strings.TrimSpace(line)))
	}
	return width
}

func isWrapped(previous, line string, width int) bool {
	text := strings.TrimSpace(line)
	switch {
	case previous == "" || text == "" || layout().marker.MatchString(text) || layout().speaker.MatchString(text):
		return false
	case line[0] == ' ' || line[0] == '\t':
		return !strings.HasSuffix(previous, ":")
	case strings.ContainsAny(previous[len(previous)-1:], ".:?!"), layout().label.MatchString(text):
		return false
	}
	const slack = 12
	nextWord, _, _ := strings.Cut(text, " ")
	return len(previous)+len(nextWord)+slack >= width
}

// sentences leaves a labelled line whole, since its label is about all of it.
func sentences(at spec.Place) []fragment {
	source := strings.ReplaceAll(at.Source(), "\n", " ")
	said := len(layout().speaker.FindString(source))
	if _, _, isLabelled := cutLabel(source[said:]); isLabelled {
		return []fragment{newFragment(prose, source[said:], at)}
	}
	var fragments []fragment
	start := 0
	for _, m := range layout().sentenceEnd.FindAllStringSubmatchIndex(source, -1) {
		if m[2] > said && strings.Count(source[:m[2]], "`")%2 == 0 && !endsInAbbreviation(source[:m[2]]) {
			fragments = append(fragments, newFragment(prose, source[max(start, said):m[2]], at.Slice(start, m[2])))
			start = m[3]
		}
	}
	if !hasWords(source[max(start, said):]) {
		said = 0
	}
	return append(fragments, newFragment(prose, source[max(start, said):], at.Slice(start, len(source))))
}

func endsInAbbreviation(text string) bool {
	return slices.Contains([]string{"vs.", "cf.", "incl.", "approx.", "mr.", "ms.", "dr."}, strings.ToLower(text[strings.LastIndexByte(text, ' ')+1:]))
}

func trim(at spec.Place) spec.Place {
	source := at.Source()
	start := len(source) - len(strings.TrimLeft(source, "\n"))
	return at.Slice(start, max(start, len(strings.TrimRight(source, " \t\n"))))
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
