package scan

import (
	"strconv"
	"strings"
)

// ID is an identifier such as FR-001, T004a, REQ-AUTH-2 or 3.1.
type ID struct {
	Text       string
	Prefix     string // its first run of capitals; empty for a bare number
	Start, End int
}

// IDAt reads the id that starts at s[i].
func IDAt(s string, i int) (ID, bool) {
	const longest = 48
	if !IsUpper(At(s, i)) && !IsDigit(At(s, i)) || IsUpper(At(s, i)) && IsLower(At(s, i+1)) {
		return ID{}, false // as most words are
	}
	s = s[:min(len(s), i+longest+1)]
	end := run(s, i, IsUpper)
	// Before a hyphen, a prefix may be a whole word or hold a digit, as in INSPECT-1 and I18N-2.
	word := run(s, end, func(c byte) bool { return IsUpper(c) || IsDigit(c) })
	hyphened := end > i && At(s, word) == '-' && IsDigit(At(s, word+1)) && IsUpper(At(s, word-1))
	if hyphened {
		end = word
	}
	prefix := s[i:end]
	if len(prefix) > 6 && (!hyphened || len(prefix) > 14) {
		return ID{}, false
	}
	for prefix != "" && At(s, end) == '-' && IsUpper(At(s, end+1)) && end-i < 24 {
		end = run(s, end+1, IsUpper)
	}
	if prefix != "" && At(s, end) == '-' {
		end++
	}
	if !IsDigit(At(s, end)) {
		// A letter counts in place of a number after a group, as in FR-SEC-A.
		if len(prefix) > 1 && end-i > len(prefix)+3 && s[end-2] == '-' && !IsAlnum(At(s, end)) {
			return ID{s[i:end], prefix, i, end}, true
		}
		return ID{}, false
	}
	end = run(s, end, IsDigit)
	for {
		if c := At(s, end); (IsLower(c) || IsUpper(c) && prefix != "") && !IsAlnum(At(s, end+1)) {
			end++
		}
		if At(s, end) != '.' || !IsDigit(At(s, end+1)) {
			break
		}
		end = run(s, end+1, IsDigit)
	}
	if prefix != "" && At(s, end) == '\'' && !IsAlnum(At(s, end+1)) {
		end++
	}
	if IsAlnum(At(s, end)) || At(s, end) == '%' || end-i >= longest {
		return ID{}, false
	}
	return ID{s[i:end], prefix, i, end}, true
}

// LeadingID reads the id that opens s, however it is dressed, and returns where the text after it starts.
// marked says that emphasis, brackets or punctuation set the id apart, as in a definition.
func LeadingID(s string) (id ID, rest int, marked, ok bool) {
	start := run(s, 0, func(c byte) bool { return isMarkup[c] || c == '[' })
	if id, ok = IDAt(s, start); !ok {
		return ID{}, 0, false, false
	}
	if id.Prefix != "" {
		id = Compound(s, id)
	}
	rest, marked = SkipSeparators(s, id.End)
	return id, rest, marked || start > 0, true
}

// Compound adds the second number of FR-011-002 or 3-2 to an id that is being defined. In running text that is a range.
func Compound(s string, id ID) ID {
	if At(s, id.End) != '-' || !IsDigit(At(s, id.End+1)) {
		return id
	}
	end := run(s, id.End+1, IsDigit)
	if IsLower(At(s, end)) {
		end++
	}
	if _, marked := SkipSeparators(s, end); (marked || end == len(s)) && !IsDigit(At(s, end+1)) {
		id.Text, id.End = s[id.Start:end], end
	}
	return id
}

// SkipSeparators passes over what stands between an id or label and its text.
func SkipSeparators(s string, i int) (rest int, found bool) {
	rest = len(s) - len(strings.TrimLeft(s[i:], "*_`].):："))
	found = rest > i
	rest = run(s, rest, IsSpace)
	for _, dash := range [...]string{"- ", "— ", "– ", ": ", "| "} {
		if strings.HasPrefix(s[rest:], dash) {
			return run(s, rest+len(dash), IsSpace), true
		}
	}
	return rest, found
}

// Mention is an id in running text, or a range of them such as T004-T012.
type Mention struct {
	ID
	Through string // the last id of a range
}

// Mentions finds the ids in s. Bare numbers count only where the caller expects them.
func Mentions(s string, bareNumbers bool) []Mention {
	var found []Mention
	for i := 0; i < len(s); i++ {
		if c := s[i]; !IsUpper(c) && (!bareNumbers || !IsDigit(c)) || IsAlnum(At(s, i-1)) {
			continue
		}
		id, ok := IDAt(s, i)
		if !ok {
			continue
		}
		m := Mention{ID: id}
		for _, dash := range [...]string{"-", "–", "..", "~", "〜", " – ", " through ", " to "} {
			if !strings.HasPrefix(s[id.End:], dash) {
				continue
			}
			if last, ok := IDAt(s, id.End+len(dash)); ok && (last.Prefix == id.Prefix || last.Prefix == "" && dash[0] != ' ') {
				m.Through, m.End = last.Text, last.End
				if last.Prefix == "" && !strings.Contains(last.Text, ".") {
					m.Through = strings.TrimRight(id.Text, "0123456789") + last.Text
				}
			}
		}
		found = append(found, m)
		i = m.End - 1
	}
	return found
}

// Key is the form in which two spellings of one id are equal: T17 and T017, US-1 and us1.
func Key(id string) string {
	key := make([]byte, 0, 64)
	for i := 0; i < len(id); i++ {
		switch c := id[i]; {
		case c == '`', c == '-' && !IsDigit(At(id, i-1)):
		case IsDigit(c):
			value, n := Integer(id[i:])
			key = strconv.AppendInt(key, int64(value), 10)
			i += n - 1
		case IsLower(c):
			key = append(key, c-'a'+'A')
		default:
			key = append(key, c)
		}
	}
	if string(key) == id {
		return id
	}
	return string(key)
}
