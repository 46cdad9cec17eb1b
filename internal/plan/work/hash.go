package work

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"example.com/specvise/internal/each"
	"example.com/specvise/spec"
)

// Hash is the SHA-256 of some texts, cut to 128 bits. Locks and commit trailers store it.
func Hash(texts ...string) string {
	h := sha256.New()
	for _, text := range texts {
		fmt.Fprintf(h, "%d:%s", len(text), text)
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// PlaceHash hashes source text. Ticks and line ends do not change it.
func PlaceHash(p spec.Place) string { return Hash(strings.TrimRight(p.Unticked(), "\n")) }

// TaskHash changes when a task's text, or a requirement or criterion that it covers, does.
func TaskHash(f *spec.Feature, t *spec.Task) string { return Hash(textsOf(f, t)...) }

var layout = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(`+[^`]*`+)|(?m:^[\\s>]*(?:[-*+]\\s|\\d+[.)]\\s)?)|-{3,}|\\s+|\\b_+|_+\\b|\\*+(\\S)|(\\S)\\*+")
})

// WordsHash is TaskHash without what a formatter changes outside code: spacing, list markers and marks of emphasis.
func WordsHash(f *spec.Feature, t *spec.Task) string {
	texts := textsOf(f, t)
	for i, text := range texts {
		texts[i] = layout().ReplaceAllString(text, "$1$2$3")
	}
	return Hash(texts...)
}

func textsOf(f *spec.Feature, t *spec.Task) (texts []string) {
	for ancestor := t; ancestor != nil; ancestor = ancestor.Parent {
		texts = append(texts, ancestor.Body.Unticked())
	}
	for _, c := range f.Covered(t) {
		_, req := f.Statement(c.ID)
		texts = append(texts, c.Whole.Unticked(), req.Text)
		texts = append(texts, commands(req.Checks, req.Keeps)...)
	}
	return texts
}

// ConstraintsHash changes when the words of a constraint do.
func (p *Plan) ConstraintsHash() string {
	return Hash(each.Of(p.Feature.Constraints, func(c *spec.Statement) string { return c.Text })...)[:8]
}
