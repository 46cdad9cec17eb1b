package yamlfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimits(t *testing.T) {
	var aliases, keys strings.Builder
	aliases.WriteString("a0: &a0 [x, x]\n")
	for i := range 30 {
		fmt.Fprintf(&aliases, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for i := range mostKeys + 1 {
		fmt.Fprintf(&keys, "k%d: a\n", i)
	}
	for name, c := range map[string]struct{ text, want string }{
		"aliases of aliases":       {aliases.String(), "limit of 250000 values"},
		"aliases of long text":     {"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 1000) + "]", "16 MiB once aliases are expanded"},
		"an alias that is its own": {"a: &a [*a]", "an alias holds itself"},
		"depth":                    {"a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100), "nested more than 64 deep"},
		"values":                   {"a: [" + strings.Repeat("x,", 4_000_000) + "]", "limit of 500000 lines, commas and brackets"},
		"keys":                     {keys.String(), "limit of 5000 keys"},
	} {
		var answers map[string][]string
		if err := Decode("a.yaml", []byte(c.text), "answers", &answers); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %.300v, want %q", name, err, c.want)
		}
	}
}

func TestAliasesAndQuotationsInProseAreKept(t *testing.T) {
	var got map[string]string
	err := Decode("a.yaml", []byte("a: &same Answer 503\nb: *same\nc: “Yes” or “No”\nd: “Saved” is shown\ne: ‘It’s gone’\n"), "answers", &got)
	if want := "map[a:Answer 503 b:Answer 503 c:“Yes” or “No” d:“Saved” is shown e:It’s gone]"; err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}
