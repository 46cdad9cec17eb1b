package textfile

import (
	"strings"
	"testing"
)

func TestDecodeTellsWindows1252FromDamagedUTF8(t *testing.T) {
	for saved, want := range map[string]string{
		"\xab\xa0caf\xe9\xa0\xbb d\xe9j\xe0": "« café » déjà", // its middle is valid UTF-8 by chance
		"café\nna\xefve":                     "a.md:2: the file is UTF-8, but the byte 0xEF",
		"\ufeff\xe9 \xe9":                    "a.md:1: the file is UTF-8, but the byte 0xE9",
		"\xff\xfe\x00\x00a\x00\x00\x00":      "a.md: not text in UTF-8, UTF-16 or Windows-1252",
	} {
		f, err := Decode("a.md", []byte(saved))
		if err == nil && f.Text != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %q", saved, f, err, want)
		}
	}
}

func TestApplyRefusesWhatWouldNotReadBack(t *testing.T) {
	for _, c := range []struct {
		saved string
		edit  Edit
		want  string
	}{
		{"caf\xe9", Edit{Text: "日本"}, "Windows-1252 cannot hold"},
		{"\xc3", Edit{Start: 2, End: 2, Text: "©"}, "would not read back"},
		{"a\rb\n\n", Edit{Start: 2, End: 3}, "would not read back"},
	} {
		f, err := Decode("a.md", []byte(c.saved))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := f.Apply([]Edit{c.edit}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q became %q, %v", c.saved, got, err)
		}
	}
}

func TestStraightCommandKeepsQuotesThatAreMeant(t *testing.T) {
	for command, want := range map[string]string{
		"grep “it’s” a":  `grep "it's" a`,
		"grep '“x”' a":   "grep '“x”' a",
		"grep it’s a.md": "grep it’s a.md",
	} {
		if got := StraightCommand(command); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}
