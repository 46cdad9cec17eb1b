package interview

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/yamlfile"
	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

//go:embed bank.yaml
var builtInBank []byte

// bank is the questions. Teams write what schemas/questions.json describes, and bank.yaml says what the rest is.
type bank struct {
	About []struct {
		Name string `yaml:"name"`
		Says string `yaml:"says"`
	} `yaml:"about"`
	Topics    map[string][]string       `yaml:"topics"`
	Signs     map[string]*regexp.Regexp `yaml:"signs"`
	Weak      []string                  `yaml:"weak"`
	Questions []lensQuestion            `yaml:"questions"`
	Wording   []rewording               `yaml:"wording"`

	vocabulary phrase.Vocabulary
	cues       *phrase.Set
	cueTopics  []string // by the tags of cues
}

// wording is a question in words: what is asked, the situation that its answer is written after, and answers to offer.
type wording struct {
	Text    string   `yaml:"text" json:"text"`
	When    string   `yaml:"when" json:"when"`
	Answers []string `yaml:"answers" json:"answers,omitempty"`
}

// or fills what is missing from another wording.
func (w wording) or(other wording) wording {
	w.Text, w.When = cmp.Or(w.Text, other.Text), cmp.Or(w.When, other.When)
	if len(w.Answers) == 0 {
		w.Answers = other.Answers
	}
	return w
}

type lensQuestion struct {
	ID      string    `yaml:"id" json:"id"`
	Lens    spec.Lens `yaml:"lens" json:"lens"`
	Title   string    `yaml:"title" json:"title"`
	wording `yaml:",inline"`

	Topic    string   `yaml:"topic" json:"-"`
	With     []string `yaml:"with" json:"-"`
	Unless   []string `yaml:"unless" json:"-"`
	Variants []struct {
		Topic   string `yaml:"topic"`
		wording `yaml:",inline"`
	} `yaml:"variants" json:"-"`
	Core  bool `yaml:"core" json:"-"`
	Extra bool `yaml:"extra" json:"-"`

	isTeams bool
}

// fits reports whether a change with these topics is asked the question.
func (q lensQuestion) fits(topics []string) bool {
	applies := func(topic string) bool { return slices.Contains(topics, topic) }
	return (q.Topic == "" || applies(q.Topic)) && (len(q.With) == 0 || slices.ContainsFunc(q.With, applies)) && !slices.ContainsFunc(q.Unless, applies)
}

func (q lensQuestion) wordingFor(topics []string) wording {
	for _, variant := range q.Variants {
		if slices.Contains(topics, variant.Topic) {
			return variant.or(q.wording)
		}
	}
	return q.wording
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
	b.cues, b.cueTopics = b.vocabulary.NewSet(), slices.Sorted(maps.Keys(b.Topics))
	for tag, name := range b.cueTopics {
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
		if q.Topic != "" && !slices.Contains(b.topicNames(), q.Topic) {
			return fault.At(path, 0, q.ID+" has the unknown topic "+q.Topic, suggest.Choice(q.Topic, b.topicNames()))
		}
		q.isTeams = true
		b.Questions = append(b.Questions, q)
	}
	b.Wording = append(more.Wording, b.Wording...)
	return nil
}

// topicNames lists the built-in topics, and then a team's.
func (b *bank) topicNames() []string {
	var names []string
	for _, topic := range b.About {
		names = append(names, topic.Name)
	}
	return distinct.Append(names, slices.Sorted(maps.Keys(b.Topics))...)
}

// says describes a change that has a topic.
func (b *bank) says(name string) string {
	for _, topic := range b.About {
		if topic.Name == name {
			return topic.Says
		}
	}
	return "is about " + name
}

func (b *bank) core(lens spec.Lens) lensQuestion {
	return b.Questions[slices.IndexFunc(b.Questions, func(q lensQuestion) bool { return q.Lens == lens && q.Core })]
}
