// Package secret finds the secrets in an environment and in files of settings, and masks their values in any text.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Set has the name of each secret, by its value. A nil Set masks nothing.
type Set map[string]string

type patterns struct{ name, ordinary, random, password, setting *regexp.Regexp }

var known = sync.OnceValue(func() patterns {
	return patterns{
		name:     regexp.MustCompile(`(?i)secret|passw|passphrase|credential|(?:key|token|pass|pwd|auth|dsn|salt)$`),
		ordinary: regexp.MustCompile(`^(?:.{0,7}|[a-z._-]{0,15}|\d+|[/~$].*|\.\.?/.*|[A-Z]:\\.*)$`), // short, a word, a number, a path or another variable
		random:   regexp.MustCompile(`[A-Za-z0-9+]{20,}`),
		password: regexp.MustCompile(`://[^/\s:@]*:([^/\s]+)@`),
		setting:  regexp.MustCompile(`["']?([\w.-]+)["']?[ \t]*[=:][ \t]*(?:"([^"]*)"|'([^']*)'|([^\s"']+))|(?m:^([A-Za-z0-9+/=]{40,})\r?$)`),
	}
})

// Consider adds a value if its name says that it is a secret, or it looks drawn at random. Of a URL it adds the password.
func (s Set) Consider(name, value string) {
	p := known()
	if m := p.password.FindStringSubmatch(value); m != nil {
		name, value = name+" password", m[1]
	}
	isRandom := slices.ContainsFunc(p.random.FindAllString(value, -1), func(run string) bool {
		return strings.ContainsAny(run, "0123456789") && run != strings.ToLower(run) && run != strings.ToUpper(run)
	})
	if !isRandom && !p.name.MatchString(name) {
		return
	}
	for line := range strings.Lines(value) { // output is masked a line at a time
		if line = strings.TrimSpace(line); !p.ordinary.MatchString(line) && !strings.HasPrefix(line, "-----") {
			s[line] = name
		}
	}
}

// Read considers each setting in a file such as .env, .npmrc or a key.
func (s Set) Read(file, text string) {
	for _, m := range known().setting.FindAllStringSubmatch(text, -1) {
		s.Consider(cmp.Or(m[1], file), strings.ReplaceAll(m[2], `\n`, "\n")+m[3]+m[4]+m[5])
	}
}

// Encoded returns the set with each value also as it reads in JSON, in a URL, in hexadecimal and anywhere in base64.
func (s Set) Encoded() Set {
	all := maps.Clone(s)
	for value, name := range s {
		quoted := strconv.Quote(value)
		forms := []string{quoted[1 : len(quoted)-1], url.QueryEscape(value), hex.EncodeToString([]byte(value))}
		for skip := range 3 {
			rest := value[skip:]
			forms = append(forms, base64.StdEncoding.EncodeToString([]byte(rest[:len(rest)/3*3])))
		}
		for _, form := range forms {
			all[form] = name
		}
	}
	return all
}

// Values lists them, the longest first, since one may hold another.
func (s Set) Values() []string {
	return slices.SortedFunc(maps.Keys(s), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
}

// In returns the name of a secret that a text holds, or "".
func (s Set) In(text string) string {
	for value, name := range s {
		if strings.Contains(text, value) {
			return name
		}
	}
	return ""
}

// Mask puts the name of each secret in place of its value. JSON stays valid.
func (s Set) Mask(text string) string {
	if s.In(text) != "" {
		for _, value := range s.Values() {
			text = strings.ReplaceAll(text, value, "[masked "+s[value]+"]")
		}
	}
	return text
}
