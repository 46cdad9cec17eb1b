package rules

import (
	"cmp"
	_ "embed"
	"errors"
	"maps"
	"sync"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/text/phrase"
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
	// Adjective takes a phrase only where it describes something: before a noun, or after "be".
	Adjective bool `yaml:"adjective"`
	// Severity is Info for phrases that are seldom worth rewording, or Warning. The default is the rule's.
	Severity Severity `yaml:"severity"`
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

// The risks are parsed at each start. The long lists are in packs_generated.go, which spares that time.
//
//go:generate go test -run TestGeneratedPacks -update
//go:embed packs/risks.yaml
var risksFile []byte

// origin is the pack that a group comes from.
type origin uint8

const (
	listed   origin = iota // packs/vague.yaml
	inferred               // packs/classes.yaml
	team
)

type wordGroup struct {
	PackGroup
	origin origin
}

// meaning is what it tells when a pattern matches. Exactly one of its parts is set.
type meaning struct {
	vague    *wordGroup
	allowed  bool
	origin   origin // of vague and allowed
	lens     spec.Lens
	evidence string // with lens
}

// lexicon is every word list compiled over one vocabulary, so that a text is read once.
type lexicon struct {
	vocabulary phrase.Vocabulary
	risks      *phrase.Set               // evidence that a lens matters
	answers    map[spec.Lens]*phrase.Set // what shows that a feature has thought about it
	wording    *phrase.Set               // vague phrases and terms of art
	moods      *phrase.Set               // those of the vague phrases that count even where nothing binds
	meanings   []meaning
	missing    map[spec.Lens]string

	cues
}

// cues are the words by which a phrase's surroundings are judged. packs/context.yaml explains them.
type cues struct {
	example, means, reference, consequence, motivation, negation, modal, amount, story, english *phrase.Set

	grammar, linking, giving, unit, failure, benefit, instrument *phrase.Set
}

var builtInLexicon = sync.OnceValue(func() *lexicon {
	l, err := newLexicon(nil)
	if err != nil {
		panic(err) // every test of the rules would fail
	}
	return l
})

// newLexicon trusts the built-in packs, which a test checks against their schema.
func newLexicon(extra []Pack) (*lexicon, error) {
	var risks riskPack
	err := yaml.Unmarshal(risksFile, &risks)
	l := &lexicon{missing: map[spec.Lens]string{}, answers: map[spec.Lens]*phrase.Set{}}
	l.risks, l.wording, l.moods = l.vocabulary.NewSet(), l.vocabulary.NewSet(), l.vocabulary.NewSet()
	vague := vaguePack()
	err = errors.Join(err, l.addCues(contextPack()), l.addRisks(risks), l.addPack(vague, listed, vague.Sets), l.addPack(classesPack(), inferred, vague.Sets))
	for _, pack := range extra {
		err = errors.Join(err, l.addPack(pack, team, vague.Sets))
	}
	return l, err
}

func (l *lexicon) addPack(pack Pack, from origin, shared map[string][]string) (err error) {
	l.vocabulary.Sets = maps.Clone(shared)
	maps.Copy(l.vocabulary.Sets, pack.Sets)
	for _, group := range pack.Groups {
		err = errors.Join(err, l.add(meaning{vague: &wordGroup{group, from}, origin: from}, group.Phrases))
	}
	return errors.Join(err, l.add(meaning{allowed: true, origin: from}, pack.Allow))
}

func (l *lexicon) add(m meaning, patterns []string) error {
	l.meanings = append(l.meanings, m)
	switch tag := len(l.meanings) - 1; {
	case m.lens != "":
		return l.risks.Add(tag, patterns...)
	case m.vague != nil && m.vague.Rule == moodRule:
		return cmp.Or(l.wording.Add(tag, patterns...), l.moods.Add(tag, patterns...))
	default:
		return l.wording.Add(tag, patterns...)
	}
}

func (l *lexicon) addCues(context map[string][]string) (err error) {
	for name, set := range map[string]**phrase.Set{
		"example": &l.example, "means": &l.means, "reference": &l.reference, "consequence": &l.consequence, "motivation": &l.motivation,
		"negation": &l.negation, "modal": &l.modal, "amount": &l.amount, "story": &l.story, "english": &l.english,
		"grammar": &l.grammar, "linking": &l.linking, "giving": &l.giving, "unit": &l.unit, "failure": &l.failure,
		"benefit": &l.benefit, "instrument": &l.instrument,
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
		l.answers[risk.Lens] = l.vocabulary.NewSet()
		err = errors.Join(err, l.answers[risk.Lens].Add(0, risk.Answers...))
	}
	return err
}
