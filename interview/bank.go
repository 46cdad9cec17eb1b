package interview

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/phrase"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/internal/yamlfile"
	"example.com/specvise/spec"
)

//go:embed bank.yaml
var builtInBank []byte

// bank is the questions, as schemas/questions.json describes them.
type bank struct {
	Topics    map[string][]string `yaml:"topics"`
	Questions []lensQuestion      `yaml:"questions"`
	Wording   []struct {
		Words   []string `yaml:"words"`
		Answers []string `yaml:"answers"`
	} `yaml:"wording"`

	vocabulary phrase.Vocabulary
	cues       *phrase.Set
	topicNames []string // by the tags of cues
}

type lensQuestion struct {
	ID      string    `yaml:"id" json:"id"`
	Lens    spec.Lens `yaml:"lens" json:"lens"`
	Topic   string    `yaml:"topic" json:"-"`
	Title   string    `yaml:"title" json:"title"`
	Text    string    `yaml:"text" json:"text"`
	When    string    `yaml:"when" json:"when"`
	Answers []string  `yaml:"answers" json:"answers,omitempty"`

	isTeams bool // a team's follow-up is asked beside the built-in one
}

func loadBank(c *config.Config) (*bank, error) {
	b := &bank{}
	if err := yaml.Unmarshal(builtInBank, b); err != nil {
		return nil, fmt.Errorf("built-in questions: %w", err)
	}
	for _, name := range c.Questions {
		if err := b.extend(c.Resolve(name)); err != nil {
			return nil, err
		}
	}
	b.cues, b.topicNames = b.vocabulary.NewSet(), slices.Sorted(maps.Keys(b.Topics))
	for tag, name := range b.topicNames {
		if err := b.cues.Add(tag, b.Topics[name]...); err != nil {
			return nil, fault.At(c.Path(), 0, "in the topic "+name+" of a question bank: "+err.Error(), "correct the pattern")
		}
	}
	return b, nil
}

// extend adds a team's bank. It can add to the built-in questions, but not replace them.
func (b *bank) extend(path string) error {
	var more bank
	if err := yamlfile.Read(path, "questions", &more); err != nil {
		return err
	}
	for name, cues := range more.Topics {
		b.Topics[name] = append(b.Topics[name], cues...)
	}
	for _, q := range more.Questions {
		if slices.ContainsFunc(b.Questions, func(other lensQuestion) bool { return other.ID == q.ID }) {
			return fault.At(path, 0, "the question id "+q.ID+" is taken", "choose another")
		}
		if _, known := b.Topics[q.Topic]; q.Topic != "" && !known {
			return fault.At(path, 0, q.ID+" has the unknown topic "+q.Topic, suggest.Choice(q.Topic, slices.Sorted(maps.Keys(b.Topics))))
		}
		q.isTeams = true
		b.Questions = append(b.Questions, q)
	}
	b.Wording = append(more.Wording, b.Wording...)
	return nil
}

// inPlaceOf returns what to offer for the words of a finding.
func (b *bank) inPlaceOf(words, rule string) []string {
	keys := strings.FieldsFunc(strings.ToLower(words), func(r rune) bool { return r < 'a' || r > 'z' })
	for _, entry := range b.Wording {
		if slices.Contains(entry.Words, rule) || slices.ContainsFunc(keys, func(key string) bool {
			// The choices for a mood are whole sentences, and fit nowhere else.
			return slices.Contains(entry.Words, key) && (rule == "vague/no-decision") == (entry.Answers[0][0] < 'a')
		}) {
			return entry.Answers
		}
	}
	return nil
}
