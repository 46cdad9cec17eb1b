package phrase

import (
	"fmt"
	"strings"
	"testing"
)

func TestMatching(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{"keep it simple", "**KEEP** it\nSimple", "KEEP it Simple"},
		{"user", "user-friendly user_id user.name userName user/x", "user"},
		{"user", "user-friendly user_id user.name userName user’s", ""},
		{"don't", "Don’t", "Don’t"},
		{"internationally", "Internationally", "Internationally"},
		{"international", "xinternational", ""},
		{"*-friendly menu", "a thumb-friendly menu", "thumb-friendly menu"},
		{"get a grip", "get A grip", "get A grip"},
		{"a grip|a", "a a", "a a"},
		{"well-*", "Well-lit", "Well-lit"},
		{"scale @end", "it must scale", "scale"},
		{"scale @end", "it must scale.", "scale."},
		{"scale @end", "scale the image", ""},
		{"in a? @number s", "in 2 s", "in 2 s"},
		{"rises → 1st", "rises → 1st", "rises → 1st"},
	} {
		var v Vocabulary
		set := v.NewSet()
		if err := set.Add(0, c.pattern); err != nil {
			t.Fatal(err)
		}
		var text Text
		v.Read(&text, c.text)
		var found []string
		set.Each(&text, func(m Match) { found = append(found, text.Quote(m)) })
		if got := strings.Join(found, ", "); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestWordsKeepTheirNumbersAsTheVocabularyGrows(t *testing.T) {
	var v Vocabulary
	var words []string
	for i := range 26 * 26 * 26 {
		words = append(words, fmt.Sprintf("%c%c%c", 'a'+i%26, 'a'+i/26%26, 'a'+i/26/26))
	}
	ids, err := v.intern(nil, words...)
	if err != nil {
		t.Fatal(err)
	}
	for i, word := range words {
		if got := v.lookup(word); got != ids[i] || int(got) != i+1 {
			t.Fatalf("%s is %d, and was given %d", word, got, ids[i])
		}
	}
}
