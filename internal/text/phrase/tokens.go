package phrase

import (
	"strings"
	"unicode/utf8"

	"example.com/specvise/internal/text/scan"
)

// Kind is the sort of a token.
type Kind uint8

// The kinds of token.
const (
	Word   Kind = iota
	Number      // starts with a digit: 30, 2s, 99.9
	Code        // a code span, URL, path or identifier
	Mark        // one punctuation character
	Stop        // the end of a sentence
)

// Token is one piece of prose. Emphasis, white space and link targets make none.
type Token struct {
	Start, End int
	Kind       Kind
	Quoted     bool // between quotation marks
	Capital    bool
	word       uint16 // its number in the vocabulary, or 0
}

// IsKnown reports whether any pattern uses the token.
func (t Token) IsKnown() bool { return t.word != 0 }

// Text is tokenised prose. Reuse one for many blocks, to spare the allocations.
type Text struct {
	Source string
	Tokens []Token
}

// Read replaces the text's tokens with those of source, in one pass.
func (v *Vocabulary) Read(t *Text, source string) {
	t.Source, t.Tokens = source, t.Tokens[:0]
	quote := -1 // the token that opened a quotation
	for i := 0; i < len(source); {
		if classes[source[i]] != other {
			i = v.readPlainWords(t, i)
		}
		if i == len(source) {
			break
		}
		token := Token{Start: i, Capital: scan.IsUpper(source[i])}
		token.Kind, token.End = tokenAt(source, i)
		if token.Kind != Code {
			token.word = v.lookup(source[i:token.End])
		}
		if c := source[i]; token.Kind == Mark && (c == '"' || c == '\'' || c == "“"[0] || c == "«"[0]) {
			quote = t.markQuotation(token, quote)
		}
		t.Tokens, i = append(t.Tokens, token), token.End
	}
}

// readPlainWords is the short cut for most of any text: words of letters alone, which it looks up
// as it scans them. It returns where a token of another sort starts, or the end.
func (v *Vocabulary) readPlainWords(t *Text, i int) int {
	source, tokens := t.Source, t.Tokens
	for i < len(source) {
		c := source[i]
		if classes[c] == blank {
			i++
			continue
		}
		if classes[c] != letter {
			break
		}
		key, end := letterKey(0).with(c), i+1
		for ; end < len(source) && source[end]-'a' < 26; end++ {
			key = key.with(source[end])
		}
		if end-i > mostLetters || end < len(source) && source[end] != ' ' && mayGoOn(source, end) {
			break
		}
		tokens, i = append(tokens, Token{Start: i, End: end, Capital: c <= 'Z', word: v.plain.find(key)}), end
	}
	t.Tokens = tokens
	return i
}

// mayGoOn reports whether the byte after some letters could belong to the same token.
func mayGoOn(s string, i int) bool {
	return classes[s[i]] >= digit || s[i] >= utf8.RuneSelf || i+1 < len(s) && (classes[s[i+1]] >= digit || s[i+1] == '/')
}

// The classes of byte.
const (
	other = iota
	blank // white space, emphasis and escapes
	digit
	letter
)

var classes = func() (table [256]uint8) {
	for _, c := range " \n\t*_\\" {
		table[c] = blank
	}
	for c := '0'; c <= '9'; c++ {
		table[c] = digit
	}
	for c := 'a'; c <= 'z'; c++ {
		table[c], table[c-'a'+'A'] = letter, letter
	}
	return table
}()

// tokenAt returns the kind and the end of the token that starts at i.
func tokenAt(s string, i int) (Kind, int) {
	switch c := s[i]; {
	case isAlnum(c):
		return scanWord(s, i)
	case c == '`':
		_, n := scan.CodeSpan(s[i:])
		return Code, i + n
	case c == ']' && strings.HasPrefix(s[i:], "]("):
		if n := strings.IndexAny(s[i:], ") \n"); n >= 0 {
			return Code, i + n + 1
		}
		return Code, len(s)
	case c >= utf8.RuneSelf:
		_, size := utf8.DecodeRuneInString(s[i:])
		return Mark, i + size
	case c == '.' || c == '!' || c == '?' || c == ';' || c == '|':
		if i+1 == len(s) || !isAlnum(s[i+1]) {
			return Stop, i + 1
		}
	}
	return Mark, i + 1
}

// markQuotation returns the token that opens the current quotation. One that never closes quotes nothing.
func (t *Text) markQuotation(token Token, open int) int {
	switch t.Source[token.Start:token.End] {
	case `"`, "“", "”", "«", "»":
	case "'", "‘", "’":
		opens := token.End < len(t.Source) && isAlnum(t.Source[token.End])
		if single := open >= 0 && (t.Word(open) == "'" || t.Word(open) == "‘"); open < 0 && !opens || open >= 0 && !single {
			return open
		}
	default:
		return open
	}
	if open < 0 {
		return len(t.Tokens)
	}
	for i := open + 1; i < len(t.Tokens); i++ {
		t.Tokens[i].Quoted = true
	}
	return -1
}

// scanWord keeps "user-friendly" and "don't" whole, and knows a.b, a_b, a/b.c and camelCase for code.
func scanWord(s string, start int) (Kind, int) {
	kind, i := Word, start
	if s[i] <= '9' {
		kind = Number
	}
	for i < len(s) {
		c := s[i]
		if isAlnum(c) {
			if scan.IsUpper(c) && kind == Word && i > start && s[i-1]-'a' < 26 {
				kind = Code
			}
			i++
			continue
		}
		switch joins := i+1 < len(s) && isAlnum(s[i+1]); {
		case (c == '-' || c == '\'') && joins, c == ',' && kind == Number && joins:
		case (c == '.' || c == '_') && joins:
			if kind == Word {
				kind = Code
			}
		case c == '/' && kind == Code, c == ':' && strings.HasPrefix(s[i:], "://"):
			kind = Code
		case strings.HasPrefix(s[i:], "’") && i+3 < len(s) && isAlnum(s[i+3]):
			i += 2
		default:
			return abbreviation(kind, s, start, i)
		}
		i++
	}
	return kind, i
}

// abbreviation takes in the dot of "e.g.", which ends no sentence.
func abbreviation(kind Kind, s string, start, end int) (Kind, int) {
	if end-start == 3 && (strings.EqualFold(s[start:end], "e.g") || strings.EqualFold(s[start:end], "i.e")) {
		if s[end] == '.' {
			end++
		}
		return Word, end
	}
	return kind, end
}

func isAlnum(c byte) bool { return classes[c] >= digit }

// Word returns a token as written, or "" outside the text.
func (t *Text) Word(i int) string {
	if i < 0 || i >= len(t.Tokens) {
		return ""
	}
	return t.Source[t.Tokens[i].Start:t.Tokens[i].End]
}

// Sentence returns the range of tokens around token i, without the stops.
func (t *Text) Sentence(i int) (from, to int) {
	const longest = 120 // so that a page without a full stop costs no more than one with
	from, to = i, i
	for from > 0 && t.Tokens[from-1].Kind != Stop && i-from < longest {
		from--
	}
	for to < len(t.Tokens) && t.Tokens[to].Kind != Stop && to-i < longest {
		to++
	}
	return from, to
}
