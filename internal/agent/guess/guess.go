// Package guess holds the points at which two careful builders could give different behaviour.
// Agents report them, and the interview asks the spec's author, who alone knows.
package guess

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/schemas"
	"example.com/specvise/spec"
)

// Family opens the id of every guess.
const Family = "guess"

// Round is how many guesses are asked, or kept from one reply.
const Round = 10

// Guess is an open point, put as a choice between the results of one example.
type Guess struct {
	Question string `json:"question"`
	Example  string `json:"example"`
	// Options has first what a builder would do unasked.
	Options []Option `json:"options"`
	// Risk is how likely that is wrong, times how much ordinary use it touches, from 1 to 5.
	Risk int `json:"risk"`
}

// Option is what the example would show, and the rule behind that.
type Option struct {
	Result string `json:"result"`
	Rule   string `json:"rule"`
}

// ID names a guess by its question and example, so that it is the same in every reply and on every machine.
func (g Guess) ID() string {
	sum := sha256.Sum256([]byte(sentence.OneLine(g.Question) + "\n" + g.Example))
	return fmt.Sprintf("%s.%x", Family, sum[:3])
}

// Riskiest returns at most n guesses, each once. Those of equal risk keep their order.
func Riskiest(guesses []Guess, n int) []Guess {
	var kept []Guess
	seen := map[string]bool{}
	for _, g := range slices.SortedStableFunc(slices.Values(guesses), func(a, b Guess) int { return cmp.Compare(b.Risk, a.Risk) }) {
		if id := g.ID(); !seen[id] && len(kept) < n {
			seen[id], kept = true, append(kept, g)
		}
	}
	return kept
}

// Unsettled leaves out the guesses whose answer is in a feature: its text has the example, and the question or one of the rules.
func Unsettled(f *spec.Feature, guesses []Guess) []Guess {
	if len(guesses) == 0 {
		return nil
	}
	var words strings.Builder
	for _, doc := range f.Docs {
		words.WriteString(sentence.Words(doc.Text))
	}
	holds := func(text string) bool {
		return strings.Contains(words.String(), strings.TrimRight(sentence.Words(text), " ")+" ")
	}
	return slices.DeleteFunc(slices.Clone(guesses), func(g Guess) bool {
		return holds(g.Example) && (holds(g.Question) || slices.ContainsFunc(g.Options, func(o Option) bool { return holds(o.Rule) }))
	})
}

// Aside is the guesses of a reply whose main work is something else. Malformed ones do not spoil that work.
type Aside struct {
	Guesses []Guess
	// Problem says why they were left out, or is "".
	Problem string
}

// UnmarshalJSON keeps the riskiest guesses, or none if the list breaks its schema.
func (a *Aside) UnmarshalJSON(data []byte) error {
	*a = Aside{}
	if string(data) == "null" {
		return nil
	}
	if err := schemas.Validate("guesses", data); err != nil {
		a.Problem = "the agent's guesses are left out: " + err.Error()
		return nil //nolint:nilerr // the rest of the reply stands
	}
	err := json.Unmarshal(data, &a.Guesses)
	a.Guesses = Riskiest(a.Guesses, Round)
	return err
}

// Form shows an agent the key that holds guesses.
const Form = `"guesses": [{"question": "what is open, in one short sentence", "example": "one small, concrete input or situation", ` +
	`"options": [{"result": "exactly what is seen", "rule": "the general rule, in one sentence that can stand in the spec"}], "risk": 3}]`

// Ask tells a planner or a builder what to put under that key.
const Ask = `A guess is a point that the spec leaves open, where another careful builder could give behaviour that a user would see to differ. ` +
	`List up to ten, or none. Each has two to four options, first the one that you chose. Its risk, from 1 to 5, is how likely that one is wrong, ` +
	`times how much ordinary use it touches. They hold nothing up: the spec's author is asked afterwards.`
