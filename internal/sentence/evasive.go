package sentence

import (
	"slices"
	"strings"
	"unicode"
)

var evasions = strings.Fields(`a an the it its it's is this that to be we do does don't doesn't not no none nothing n na tbd tbc todo
	later here needed need necessary relevant applicable apply required for now issue concern problem matter because just really of
	yet skip unknown know i dunno whatever yes ok fine same above see will handle handled decide decided determined reason reasons
	worry about depends you your think up usual way should shall must system won't can't happen happens default normal normally standard
	best sure idk agent choose let figure out deal with somehow something anything maybe probably care all in as and or would there are
	cases case them thing things right get gets good enough so keep`)

// IsEvasive reports whether a text is nothing but ways of not answering.
func IsEvasive(text string) bool {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' }
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "’", "'"), isGap) {
		if !slices.Contains(evasions, strings.ToLower(word)) {
			return false
		}
	}
	return true
}
