package outcome

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a term of several words, or a mark.
type token struct {
	text  string // in lower case
	base  string
	class class
}

func (t token) is(c class) bool { return t.class&c != 0 }

func (t token) isOneOf(words ...string) bool { return slices.Contains(words, t.text) }

// A run is a stretch of tokens: a sentence, or part of one.
type run []token

// at gives an empty token beyond either end.
func (r run) at(i int) token {
	if i < 0 || i >= len(r) {
		return token{}
	}
	return r[i]
}

func (r run) index(c class) int { return slices.IndexFunc(r, func(t token) bool { return t.is(c) }) }

func (r run) has(c class) bool { return r.index(c) >= 0 }

func (r run) hasOneOf(words ...string) bool {
	return slices.ContainsFunc(r, func(t token) bool { return t.isOneOf(words...) })
}

// split cuts at the tokens of a class, and leaves them out.
func (r run) split(c class) []run {
	var pieces []run
	for len(r) > 0 {
		end := r.index(c)
		if end < 0 {
			return append(pieces, r)
		}
		if end > 0 {
			pieces = append(pieces, r[:end])
		}
		r = r[end+1:]
	}
	return pieces
}

type shapes struct{ token, literal, pointer *regexp.Regexp }

var patterns = sync.OnceValue(func() shapes {
	return shapes{
		token: regexp.MustCompile("`[^`]+`|\"[^\"]+\"|“[^”]+”|https?://\\S+|->|=>|" +
			`(?:--?|[#@])?[\pL\pN]+(?:(?:[-_./+'=]|::)[\pL\pN]+)*(?:\(\))?|[-.,;:!?()|%—–→\n]`),
		// A flag, a call, snake_case or a dotted name, camelCase, an errno or signal, a class of statuses.
		literal: regexp.MustCompile(`^--\w|\(\)$|\w\w(?:[_.=]|::)\w|[a-z]{2}[A-Z][a-z]{2}|^[A-Z]+(?:Error|Exception)$|^(?:E(?:NO|INV|AG|BU|EX|IO|PE|PI|AC|TI|RA|CO)|SIG)[A-Z]*$|^[1-5](?:xx|XX)$`),
		pointer: regexp.MustCompile(`^(?:https?://|[#@]|[A-Z]{2,}-\d+$)|\.md\b`),
	}
})

var contractions = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("won't", "will not", "Won't", "will not", "can't", "can not", "Can't", "can not", "n't", " not", "'ll", " will",
		"'re", " are", "'ve", " have", "'m", " am", "'d", " would", "et's", "et us", "t's", "t is", "here's", "here is", "'s", "",
		"dont", "do not", "gonna", "will", "e.g.", ",", "i.e.", ",", "**", "")
})

func tokenize(text string) run {
	var tokens run
	for _, word := range patterns().token.FindAllString(contractions().Replace(strings.ReplaceAll(text, "’", "'")), -1) {
		tokens = appendWord(tokens, word)
	}
	tokens = joinTerms(tokens)
	for i := range tokens {
		if tokens[i].isOneOf("above", "below") && tokens.at(i+1).is(determiner|number|thing) {
			tokens[i].class = preposition
		}
		if tokens[i].isOneOf("message", "response", "result", "later", "earlier") && tokens.at(i-1).text == "the" {
			tokens[i].class = thing // a given one, unlike "a message"
		}
		if tokens[i].is(number) && isStatusOrMeasure(tokens, i) {
			tokens[i].class |= literal
		}
	}
	return tokens
}

func appendWord(tokens run, word string) run {
	text := strings.ToLower(word)
	base, c := lookUp(text)
	switch digits := len(text) - len(strings.TrimLeft(text, "0123456789.")); {
	case c != 0:
	case text == "?":
		return append(tokens, token{text, text, doubt}, token{class: stop})
	case text == ".", text == "!", text == "\n":
		c = stop
	case strings.Trim(text, ",;:()|—–→-=>") == "":
		c = pause
	case patterns().pointer.MatchString(word):
		c = reference
	case strings.ContainsAny(text, "`\"“"):
		return appendQuotation(tokens, word)
	case digits == len(text):
		c = number
	case patterns().literal.MatchString(word):
		c = literal
	case digits > 0 && lexicon()[text[digits:]]&unit != 0:
		return appendWord(appendWord(tokens, word[:digits]), word[digits:])
	case strings.ContainsAny(text, "-/+") && text != "n/a":
		for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return strings.ContainsRune("-/+", r) }) {
			tokens = appendWord(tokens, part)
		}
		return tokens
	case isMashed(text):
		c = mashed
	}
	return append(tokens, token{text, base, c})
}

// appendQuotation takes code, or a message that something shows, as it stands. Marks around a whole answer change nothing.
func appendQuotation(tokens run, quoted string) run {
	inside := tokenize(strings.Trim(quoted, "`\"“”"))
	isCode := quoted[0] == '`' && slices.ContainsFunc(inside, func(t token) bool { return t.class == 0 || t.is(thing|effect) })
	if isCode && !inside.has(doubt) || len(tokens) > 0 && !tokens[len(tokens)-1].is(stop) && len(inside) > 1 {
		return append(tokens, token{quoted, quoted, literal})
	}
	return append(tokens, inside...)
}

// joinTerms makes one token of words such as "circuit breaker".
func joinTerms(tokens run) run {
	const longest = 4
	joined := tokens[:0]
	for i := 0; i < len(tokens); i++ {
		next, term, from := tokens[i], tokens[i].text, i
		stemmed := tokens[i].base
		for j := from + 1; j < min(from+longest, len(tokens)); j++ {
			term, stemmed = term+"-"+tokens[j].text, stemmed+"-"+tokens[j].text
			if base, c := lookUp(term); c != 0 {
				next, i = token{term, base, c}, j
			} else if c := lexicon()[stemmed]; c != 0 {
				next, i = token{term, stemmed, c}, j
			}
		}
		joined = append(joined, next)
	}
	return joined
}

// isStatusOrMeasure tells "409", "exit 2" and "30 s" from "ticket 404" and "42".
func isStatusOrMeasure(tokens run, i int) bool {
	before, digits := tokens.at(i-1), tokens[i].text
	switch {
	case before.is(reference), tokens.at(i+1).text == "%" && digits == "100":
		return false
	case tokens.at(i + 1).is(unit), slices.Contains([]string{"exit", "code", "status", "return", "max", "rfc"}, before.base):
		return true
	}
	return len(digits) == 3 && (digits >= "200" && digits <= "208" || digits >= "301" && digits <= "308" ||
		digits >= "400" && digits <= "451" || digits >= "500" && digits <= "511")
}

// isMashed reports whether a word runs along the keyboard, repeats a letter, or could not be said.
func isMashed(word string) bool {
	const rows = "qwertyuiop asdfghjkl zxcvbnm poiuytrewq lkjhgfdsa abcdefg йцукен фывапролд"
	letters := []rune(word)
	consonants := 0
	for i, letter := range letters {
		consonants++
		if letter > unicode.MaxASCII || strings.ContainsRune("aeiouy0123456789", letter) {
			consonants = 0
		}
		if consonants > 5 || i >= 2 && letters[i-1] == letter && letters[i-2] == letter {
			return true
		}
		if i == 3 && strings.Contains(rows, string(letters[:4])) {
			return true
		}
	}
	return len(letters) >= 3 && (strings.Contains(rows, word) || strings.Trim(word, "sdfghjkl") == "" && len(letters) > 3)
}

// isForeign looks for proof of another language, so that nonsense is not taken for one.
func (r run) isForeign() bool {
	var english, other, unknown int
	for _, t := range r {
		switch {
		case t.is(filler):
			return false
		case t.is(pause | stop | number | literal | mashed):
		case t.is(foreign):
			other++
		case t.class == 0 && utf8.RuneCountInString(t.text) > 1 && strings.ContainsFunc(t.text, func(r rune) bool { return r > unicode.MaxASCII }):
			// Scripts that put no spaces between words take three bytes for a letter.
			other += 1 + (len(t.text)-len([]rune(t.text)))/6
			unknown++
		case t.class == 0:
			unknown++
		case len(t.text) > 2: // "a", "no" and "in" are words in many languages
			english++
		}
	}
	return other > 0 && unknown > 0 && other >= english && other+unknown > 2*english
}
