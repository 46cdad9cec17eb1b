package spec

import (
	"math"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// topic is what a section is about, judged by its heading.
type topic uint8

const (
	noTopic topic = iota
	intentTopic
	goalsTopic
	requirementsTopic
	criteriaTopic
	constraintsTopic
	outOfScopeTopic
	tasksTopic
	todoTopic // a list of tasks, unless the feature has a file for those
	dependenciesTopic
	backgroundTopic
	examplesTopic
	concurrencyTopic
	failureTopic
	errorsTopic
	rollbackTopic
)

func (t topic) lens() Lens {
	if t < concurrencyTopic {
		return ""
	}
	return Lenses()[t-concurrencyTopic]
}

// A longer heading is a sentence that merely mentions a topic.
const longestTopicHeading = 7

func topicOf(words string) topic {
	if t, ok := exactTopics[words]; ok {
		return t
	}
	for i, lens := range [...]string{"concurrency ", "failure modes ", "error handling ", "rollback "} {
		if strings.HasPrefix(words, lens) {
			return concurrencyTopic + topic(i)
		}
	}
	if strings.Count(words, " ") >= longestTopicHeading {
		return noTopic
	}
	if isLater(words) {
		return outOfScopeTopic
	}
	found := firstTopicPhrase(words)
	if found.topic == outOfScopeTopic && namesBothSides(words, found.text) {
		return noTopic
	}
	return found.topic
}

// topicPhrase is one of topicPhrases, with its rank among them.
type topicPhrase struct {
	text  string
	topic topic
	rank  int
}

// phrasesByOpening files the phrases under their first three bytes, so that a heading is read once and not once for each.
var phrasesByOpening = sync.OnceValue(func() *[openings][]topicPhrase {
	var filed [openings][]topicPhrase
	rank := 0
	for _, entry := range topicPhrases {
		for _, text := range entry.phrases {
			filed[opening(text)] = append(filed[opening(text)], topicPhrase{text, entry.topic, rank})
			rank++
		}
	}
	return &filed
})

const openings = 1024

func opening(s string) int { return (int(s[0])*961 + int(s[1])*31 + int(s[2])) % openings }

// firstTopicPhrase returns the earliest of topicPhrases that the words hold, or one with no topic.
func firstTopicPhrase(words string) topicPhrase {
	first, filed := topicPhrase{rank: math.MaxInt}, phrasesByOpening()
	for rest := words; len(rest) > 2; rest = rest[1:] {
		for _, phrase := range filed[opening(rest)] {
			if phrase.rank < first.rank && strings.HasPrefix(rest, phrase.text) {
				first = phrase
			}
		}
	}
	return first
}

// isLater knows "Future work" from "Future dates".
func isLater(words string) bool {
	first, rest, _ := strings.Cut(words, " ")
	if !slices.Contains(laterWords, first) || first == "post" && !strings.HasPrefix(rest, "mvp") {
		return false
	}
	return !slices.ContainsFunc(strings.Fields(rest), func(word string) bool { return !slices.Contains(workNouns, word) })
}

// namesBothSides knows "Goals and non-goals", under which a label or subheading says which is which.
func namesBothSides(words, outOfScope string) bool {
	before, _, _ := strings.Cut(words, outOfScope)
	before = strings.TrimSuffix(strings.TrimSpace(before), " and")
	return exactTopics[before] == goalsTopic || before == "scope"
}

// headingTopic also reads a heading that is struck out, the aside in "Phase 4 (deferred)", and "v2 Requirements" after "v1 Requirements".
// One that is code names a part of the product, as the command `references` does.
func (r *reader) headingTopic(heading, words string) topic {
	if strings.HasPrefix(heading, "`") && strings.HasSuffix(heading, "`") && r.readsAnew() {
		return noTopic
	}
	if open := strings.LastIndexByte(heading, '('); strings.HasPrefix(heading, "~~") && r.readsAnew() || open > 0 && isLater(scan.Words(heading[open+1:])) {
		return outOfScopeTopic
	}
	if version, rest, _ := strings.Cut(words, " "); len(version) == len("v1") && version[0] == 'v' && isNumber(version[1:]) && strings.HasSuffix(rest, "requirements") {
		if r.seen.release != "" && version > r.seen.release {
			return outOfScopeTopic
		}
		r.seen.release = version
	}
	return topicOf(words)
}

// assignTopics gives each block the topic of its section, or of a label such as "**Non-goals:**"
// that stands alone over its list.
func (r *reader) assignTopics() {
	labelled := noTopic
	for i := range r.blocks {
		b, n := &r.blocks[i], &r.notes[i]
		n.topic = r.topicOfSection(i)
		switch {
		case b.Kind == markdown.Heading:
			labelled = noTopic
			// What stands under "Alternatives" or "Out of scope" stays there, whatever it is called.
			// A lens among the tasks only says what some of them are about.
			t := r.ownTopic(i)
			groupsTasks := t.lens() != "" && r.isTaskList(n.topic) && r.holdsBox(i)
			if t != noTopic && !groupsTasks && n.topic != outOfScopeTopic && (n.topic != backgroundTopic || t.lens() != "") {
				n.topic = t
			}
		case b.Kind == markdown.Paragraph && b.Parent == markdown.None:
			labelled = topicOf(scan.Words(r.trailingLabel(i)))
		case b.Parent != markdown.None && r.notes[b.Parent].topic == outOfScopeTopic, r.isNonGoal(i), r.isStruckOut(i):
			n.topic = outOfScopeTopic
		case labelled != noTopic && n.topic != backgroundTopic:
			n.topic = labelled
		}
	}
}

// isNonGoal reports whether a bullet among the goals or requirements is labelled as none.
func (r *reader) isNonGoal(i int) bool {
	n := &r.notes[i]
	if r.blocks[i].Kind != markdown.Item || len(n.fields) == 0 || n.fields[0].Start != n.start || n.box != nil || r.doc.Dialect == Native {
		return false
	}
	label := n.fields[0].Label
	return startsWithWord(label, "non", "nongoal", "out", "not", "deferred", "future") && topicOf(scan.Words(label)) == outOfScopeTopic
}

// isStruckOut reports whether a requirement or criterion has [~] for its box.
func (r *reader) isStruckOut(i int) bool {
	n := &r.notes[i]
	return n.box != nil && n.box.Mark == "~" && (n.topic == criteriaTopic || n.topic == requirementsTopic) && r.doc.Part == SpecPart && r.readsAnew()
}

func (r *reader) isTaskList(t topic) bool { return t == tasksTopic || t == todoTopic && r.alone }

// isPutOff reports whether a block stands under a heading such as "Future work" or "Out of scope".
func (r *reader) isPutOff(i int) bool { return r.topicOfSection(i) == outOfScopeTopic }

// isReport reports whether a block stands in a section that sums up or reports on the rest.
func (r *reader) isReport(i int) bool {
	return r.isWithin(i, func(s int) bool {
		return r.notes[s].topic == backgroundTopic || containsAny(r.notes[s].words, reportPhrases) && !r.isPhase(s)
	})
}

// isUnder reports whether any heading above a block names a topic.
func (r *reader) isUnder(i int, t topic) bool {
	s := r.blocks[i].Section
	return s != markdown.None && (r.ownTopic(s) == t || r.isUnder(s, t))
}

// ownTopic is the topic that a heading itself names. A title names the feature instead.
func (r *reader) ownTopic(i int) topic {
	if i == r.title && r.blocks[i].Next == len(r.blocks) {
		return noTopic
	}
	return r.notes[i].named
}

// trailingLabel returns the label that a paragraph ends with, or that it consists of.
func (r *reader) trailingLabel(i int) string {
	if fields := r.notes[i].fields; len(fields) > 0 {
		if last := fields[len(fields)-1]; last.Value == last.End {
			return last.Label
		}
		return ""
	}
	if text := r.text(i); len(text) < 40 && strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**") {
		return text
	}
	return ""
}

// topicOfSection is that of a block's heading, whatever label stands over the block.
func (r *reader) topicOfSection(i int) topic {
	if s := r.blocks[i].Section; s != markdown.None {
		return r.notes[s].topic
	}
	return noTopic
}
