package rules

import (
	"embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/spec"
)

// Pack is a word list, as schemas/pack.json describes it.
type Pack struct {
	Sets   map[string][]string `yaml:"sets"`
	Groups []PackGroup         `yaml:"groups"`
	// Allow holds terms of art: no finding starts within one.
	Allow []string `yaml:"allow"`
}

// PackGroup is phrases that one vague/ rule reports with one hint.
type PackGroup struct {
	Rule     string   `yaml:"rule"` // without "vague/"
	Hint     string   `yaml:"hint"`
	Phrases  []string `yaml:"phrases"`
	PinnedBy []string `yaml:"pinned_by"`
	AtStart  bool     `yaml:"at_start"` // only as the verb of an instruction
}

type riskPack struct {
	Sets  map[string][]string `yaml:"sets"`
	Risks []struct {
		Lens     spec.Lens `yaml:"lens"`
		Missing  string    `yaml:"missing"`
		Evidence []struct {
			Says    string   `yaml:"says"`
			Phrases []string `yaml:"phrases"`
		} `yaml:"evidence"`
		Answers []string `yaml:"answers"`
	} `yaml:"risks"`
}

//go:embed packs/*.yaml
var packFiles embed.FS

// meaning is what it tells when a pattern matches. Exactly one of its parts is set.
type meaning struct {
	vague    *PackGroup
	allowed  bool
	english  bool
	lens     spec.Lens
	evidence string // with lens; without it, the match answers the lens
}

// lexicon is every word list compiled over one vocabulary, so that a text is read once.
type lexicon struct {
	vocabulary phrase.Vocabulary
	phrases    *phrase.Set
	meanings   []meaning
	missing    map[spec.Lens]string

	example, means, reference, consequence, motivation, negation, modal, amount, story *phrase.Set
}

var builtInLexicon = sync.OnceValues(func() (*lexicon, error) { return newLexicon(nil) })

func newLexicon(extra []Pack) (*lexicon, error) {
	var vague Pack
	var risks riskPack
	var context map[string][]string
	// The embedded packs are checked against their schemas by a test, not on every start.
	if err := errors.Join(unpack("vague", &vague), unpack("risks", &risks), unpack("context", &context)); err != nil {
		return nil, err
	}
	l := &lexicon{missing: map[spec.Lens]string{}}
	l.phrases = l.vocabulary.NewSet()
	err := errors.Join(l.addContext(context), l.addRisks(risks))
	for _, pack := range slices.Concat([]Pack{vague}, extra) {
		l.vocabulary.Sets = maps.Clone(vague.Sets)
		maps.Copy(l.vocabulary.Sets, pack.Sets)
		for i := range pack.Groups {
			err = errors.Join(err, l.add(meaning{vague: &pack.Groups[i]}, pack.Groups[i].Phrases))
		}
		err = errors.Join(err, l.add(meaning{allowed: true}, pack.Allow))
	}
	return l, err
}

func unpack[T any](name string, into *T) error {
	data, err := packFiles.ReadFile("packs/" + name + ".yaml")
	if err == nil {
		err = yaml.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("built-in pack %s: %w", name, err)
	}
	return nil
}

func (l *lexicon) add(m meaning, patterns []string) error {
	l.meanings = append(l.meanings, m)
	return l.phrases.Add(len(l.meanings)-1, patterns...)
}

func (l *lexicon) addContext(context map[string][]string) error {
	err := l.add(meaning{english: true}, context["english"])
	for name, set := range map[string]**phrase.Set{
		"example": &l.example, "means": &l.means, "reference": &l.reference, "consequence": &l.consequence,
		"motivation": &l.motivation, "negation": &l.negation, "modal": &l.modal, "amount": &l.amount, "story": &l.story,
	} {
		*set = l.vocabulary.NewSet()
		err = errors.Join(err, (*set).Add(0, context[name]...))
	}
	return err
}

func (l *lexicon) addRisks(pack riskPack) (err error) {
	l.vocabulary.Sets = pack.Sets
	for _, risk := range pack.Risks {
		l.missing[risk.Lens] = risk.Missing
		for _, e := range risk.Evidence {
			err = errors.Join(err, l.add(meaning{lens: risk.Lens, evidence: e.Says}, e.Phrases))
		}
		err = errors.Join(err, l.add(meaning{lens: risk.Lens}, risk.Answers))
	}
	return err
}
