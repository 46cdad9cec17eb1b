package main

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// way is one way in which people and their editors save a file.
type way struct {
	name string
	save func(clean string) string
}

// encodings change the bytes, and leave every character where it was.
var encodings = []way{
	{"CRLF", lineEnds("\r\n")},
	{"lone CR", lineEnds("\r")},
	{"byte-order mark", marked},
	{"UTF-16 LE", then(lineEnds("\r\n"), marked, encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)))},
	{"UTF-16 BE", then(marked, encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)))},
	{"UTF-16 without a mark", encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))},
	{"Windows-1252", then(lineEnds("\r\n"), encoded(charmap.Windows1252))},
}

// invisibles are the other ways that change no position and no hash.
var invisibles = []way{
	{"non-breaking spaces", strings.NewReplacer(" ", "\u00a0").Replace},
	{"no final newline", func(s string) string { return strings.TrimSuffix(s, "\n") }},
}

var (
	tabIndents  = way{"tab indents", eachMatch(`(?m)^( {2})+`, strings.NewReplacer("  ", "\t").Replace)}
	curlyQuotes = way{"curly quotes", then(replacing(`"([^"\n]*)"`, "“$1”"), replacing(`\B'([^'\n]*)'`, "‘$1’"), replacing(`'`, "’"))}
	lineTails   = way{"spaces at line ends", replacing(`\n`, "  \n")}
)

const labels = `Check|Keep|Covers|Needs|Files|Protect|Unlock|Kind|Not applicable|Requirements|Goal|Input|Non-goals|Acceptance Scenarios|FROM|TO`

// typings are other Markdown for the same document.
var typings = []way{
	tabIndents, curlyQuotes, lineTails,
	{"tabs after markers", replacing(`(?m)^(#+|-|\d\.) `, "$1\t")},
	{"tabs after ids and labels", replacing(`(\*\*:?|\]|`+`(?:`+labels+`):) `, "$1\t")},
	{"four-space indents", eachMatch(`(?m)^ +`, func(margin string) string { return margin + margin })},
	{"star bullets", replacing(`(?m)^( *)- `, "$1* ")},
	{"plus bullets", replacing(`(?m)^( *)- `, "$1+ ")},
	{"numbered bullets", numbered(".", 3)},
	{"numbered bullets with brackets", numbered(")", 3)},
	{"numbered bullets over the old indents", numbered(".", 2)},
	{"setext headings", then(replacing(`(?m)^# (.*)$`, "$1\n==="), replacing(`(?m)^## (.*)$`, "$1\n---"))},
	{"closed headings", replacing(`(?m)^(#+) (.*)$`, "$1 $2 $1")},
	{"headings in capitals", eachMatch(`(?m)^#.*$`, strings.ToUpper)},
	{"headings in lower case", eachMatch(`(?m)^#.*$`, strings.ToLower)},
	{"headings with a colon", replacing(`(?m)^(##[^:\n]*)$`, "$1:")},
	{"bold headings", replacing(`(?m)^(#+) (.*)$`, "$1 **$2**")},
	{"labels in capitals", eachMatch(`(`+labels+`)\**:`, strings.ToUpper)},
	{"labels in lower case", eachMatch(`(`+labels+`)\**:`, strings.ToLower)},
	{"bold labels", replacing(`(?m)(^|- )(`+labels+`):`, "$1**$2:**")},
	{"bold labels before the colon", replacing(`(?m)(^|- )(`+labels+`):`, "$1**$2**:")},
	{"bold ids", ids("**$2**")},
	{"bold ids and a colon", ids("**$2**:")},
	{"bold ids with their colon", ids("**$2:**")},
	{"plain ids", ids("$2")},
	{"plain ids and a colon", ids("$2:")},
	{"text above the title", replacing(`\A((?s:---\n.*?---\n)?)`, "${1}Draft of 3 May, for the team to read before Friday's meeting\n\n")},
	{"text above the front matter", replacing(`\A`, "Draft of 3 May\n\n")},
	{"empty lines above the title", replacing(`\A`, "\n\n")},
}

func marked(s string) string { return "\ufeff" + s }

func lineEnds(end string) func(string) string { return strings.NewReplacer("\n", end).Replace }

func encoded(e encoding.Encoding) func(string) string {
	return func(s string) string {
		saved, err := e.NewEncoder().String(s)
		if err != nil {
			panic(err)
		}
		return saved
	}
}

func then(steps ...func(string) string) func(string) string {
	return func(s string) string {
		for _, step := range steps {
			s = step(s)
		}
		return s
	}
}

func replacing(pattern, with string) func(string) string {
	re := regexp.MustCompile(pattern)
	return func(s string) string { return re.ReplaceAllString(s, with) }
}

func eachMatch(pattern string, change func(string) string) func(string) string {
	re := regexp.MustCompile(pattern)
	return func(s string) string { return re.ReplaceAllStringFunc(s, change) }
}

func ids(form string) func(string) string {
	return replacing(`(- |\] )(?:\*\*)?((?:[RCT]|FR-|SC-)?\d[\d.]*)(?:\*\*)?:? `, "${1}"+form+" ")
}

// numbered turns every bullet into a number, and indents each level by some spaces.
func numbered(mark string, indent int) func(string) string {
	return func(s string) string {
		var counts [4]int
		return eachMatch(`(?m)^( *- |#)`, func(bullet string) string {
			if bullet == "#" {
				clear(counts[:])
				return bullet
			}
			level := len(bullet)/2 - 1
			counts[level]++
			clear(counts[level+1:])
			return strings.Repeat(" ", level*indent) + strconv.Itoa(counts[level]) + mark + " "
		})(s)
	}
}
