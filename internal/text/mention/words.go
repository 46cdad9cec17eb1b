package mention

import (
	"strings"
	"sync"

	"example.com/specvise/internal/text/scan"
)

// role is what a word does in an instruction.
type role uint8

const (
	content role = iota
	filler       // may stand between a verb and its object: "the", "file"
	joiner       // a new verb may follow: "and", "then"
	either       // "or"
	negation
	fresh    // "new"
	existing // "existing"
	within   // "in"
	towards  // "to"
	source   // "from"
	citing   // "per"
	using
	// The verbs.
	create
	write
	add
	change
	remove
	move
	need
	consult
)

var roles = sync.OnceValue(func() map[string]role {
	all := map[string]role{}
	for r, words := range map[role]string{
		filler: `a an the this that its our file files module component script class function method helper hook service test tests unit
			empty initial minimal basic shared root main current entire whole same called named pattern patterns conventions style is be`,
		joiner:   "and then also first finally step task",
		either:   "or",
		negation: "not never no don't without avoid instead unchanged untouched",
		fresh:    "new 新建 新規 新增",
		existing: "existing",
		within:   "in at inside within under of",
		towards:  "to into as on",
		source:   "from",
		citing:   "per see like cf following matching mirroring similar according based against defined described specified documented listed shown",
		using:    "using via calling importing",
		create:   "create scaffold define 创建",
		write:    "implement write build generate document export set configure initialize",
		add:      "add append register insert",
		change:   "modify modified update updated edit change changed extend refactor fix replace rewrite adjust enhance simplify wire 修改 更新 変更",
		remove:   "remove removed delete deleted drop 删除",
		move:     "move rename extract split migrate convert",
		need:     "run use call import reuse invoke execute consumes",
		consult:  "read review follow consult refer reference references study inspect mirror verify check confirm validate examine",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = r
		}
	}
	return all
})

func roleOf(word string) role {
	var lower [12]byte
	if len(word) > len(lower) {
		return content
	}
	for i := range len(word) {
		lower[i] = word[i]
		if scan.IsUpper(word[i]) {
			lower[i] += 'a' - 'A'
		}
	}
	return roles()[string(lower[:len(word)])]
}

// cutWord returns the word that opens s. General punctuation, arrows and emoji, which all start with these bytes, are no letters.
func cutWord(s string) (word, rest string) {
	n := 0
	isLetter := func(c byte) bool { return scan.IsAlnum(c) || c >= 0x80 && c != 0xE2 && c != 0xF0 && c != 0xEF }
	for n < len(s) && (isLetter(s[n]) || n > 0 && strings.IndexByte("'.-_", s[n]) >= 0 && scan.IsAlnum(scan.At(s, n+1))) {
		n++
	}
	return s[:n], s[n:]
}

// Squash reduces a name to its letters and digits in lower case, so that user_store, UserStore and "user store" are one.
func Squash(s string) string {
	squashed := make([]byte, 0, len(s))
	for i := range len(s) {
		if c := s[i]; scan.IsUpper(c) {
			squashed = append(squashed, c+'a'-'A')
		} else if scan.IsAlnum(c) || c >= 0x80 {
			squashed = append(squashed, c)
		}
	}
	return string(squashed)
}

// Stem is a file's name without its folders and extensions.
func Stem(path string) string {
	name := path[strings.LastIndexByte(path, '/')+1:]
	stem, _, _ := strings.Cut(strings.TrimPrefix(name, "."), ".")
	return stem
}

// Words parts an identifier at its underscores and capitals, in lower case.
func Words(name string) []string {
	var spaced strings.Builder
	for i := range len(name) {
		if scan.IsUpper(name[i]) && (scan.IsLower(scan.At(name, i-1)) || scan.IsLower(scan.At(name, i+1))) {
			spaced.WriteByte('_')
		}
		spaced.WriteByte(name[i])
	}
	return strings.FieldsFunc(strings.ToLower(spaced.String()), func(r rune) bool { return r == '_' })
}

// IsInstruction reports whether a text opens with a verb that makes or alters something.
func IsInstruction(text string) bool {
	word, _ := cutWord(strings.TrimLeft(text, "*_[] .0123456789"))
	r := roleOf(word)
	return r >= create && r <= move
}
