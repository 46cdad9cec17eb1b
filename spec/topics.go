package spec

import (
	"slices"
	"strings"

	"example.com/specvise/spec/internal/markdown"
	"example.com/specvise/spec/internal/scan"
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
	dependenciesTopic
	backgroundTopic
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

// exactTopics are headings that mean a topic only as a whole.
var exactTopics = func() map[string]topic {
	all := map[string]topic{}
	for t, headings := range map[topic]string{
		intentTopic: "intent,purpose,why,summary,overview,introduction,abstract,objective,goal,problem,problem statement," +
			"executive summary,input,description,vision,tl dr,概要,目的,はじめに,简介,概述,引言,介绍,目标,введение,назначение",
		goalsTopic:        "goals,objectives,in scope,what changes,features,core features,deliverables,behavior,behaviour",
		criteriaTopic:     "scenarios,acceptance,done when,verification criteria",
		constraintsTopic:  "trade offs,invariants,guardrails",
		tasksTopic:        "tasks,task list,implementation tasks,implementation steps,implementation plan,task breakdown,todo",
		errorsTopic:       "errors,error cases",
		failureTopic:      "failures,failure",
		backgroundTopic:   "context,notes,history,references,appendix,assumptions,research,decisions,key decisions,key entities,risks",
		dependenciesTopic: "execution order,order",
	} {
		for heading := range strings.SplitSeq(headings, ",") {
			all[heading] = t
		}
	}
	return all
}()

// topicPhrases mean a topic anywhere in a short heading. The first match wins.
var topicPhrases = []struct {
	topic   topic
	phrases []string
}{
	{outOfScopeTopic, []string{"out of scope", "non goal", "nongoal", "not in scope", "non requirements", "スコープ外", "対象外", "非目标"}},
	{backgroundTopic, []string{
		"background", "motivation", "rationale", "alternative", "glossary", "terminology", "checklist", "clarifications",
		"open questions", "future", "drawbacks", "table of contents", "implementation history", "traceability", "coverage",
		"execution flow", "execution status", "quick guidelines", "current state", "prior art", "constitution check",
		"requirement completeness", "section requirements",
	}},
	{criteriaTopic, []string{
		"acceptance criteri", "acceptance scenario", "acceptance test", "success criteri", "done criteri", "definition of done",
		"measurable outcome", "受入基準", "受け入れ", "成功基準", "验收标准", "验收条件", "验收场景", "критерии при", "critères d acceptation",
	}},
	{concurrencyTopic, []string{"concurrency", "thread safety", "race condition"}},
	{failureTopic, []string{"failure mode", "failure handling", "failure scenario", "fault tolerance"}},
	{errorsTopic, []string{"error handling", "エラーハンドリング", "エラー処理", "错误处理"}},
	{rollbackTopic, []string{"rollback", "roll back", "downgrade", "ロールバック", "回滚"}},
	{constraintsTopic, []string{"constraint", "制約", "约束"}},
	{dependenciesTopic, []string{"dependenc", "依存", "依赖"}},
	{requirementsTopic, []string{"requirements", "要件", "需求", "требования", "exigences", "requisitos", "anforderungen"}},
}

// A longer heading is a sentence that merely mentions a topic.
const longestTopicHeading = 7

func topicOf(words string) topic {
	if t, ok := exactTopics[words]; ok || words == "" {
		return t
	}
	for i, opening := range [...]string{"concurrency ", "failure modes ", "error handling ", "rollback "} {
		if strings.HasPrefix(words, opening) {
			return concurrencyTopic + topic(i)
		}
	}
	if strings.Count(words, " ") >= longestTopicHeading {
		return noTopic
	}
	var has [256]bool // rules out most phrases without a search
	for i := range len(words) {
		has[words[i]] = true
	}
	for _, entry := range topicPhrases {
		for _, phrase := range entry.phrases {
			if len(phrase) <= len(words) && has[phrase[0]] && has[phrase[1]] && has[phrase[2]] && strings.Contains(words, phrase) {
				return entry.topic
			}
		}
	}
	return noTopic
}

// assignTopics gives each block the topic of its section, or of a label such as "**Non-goals:**"
// that stands alone over its list.
func (r *reader) assignTopics() {
	labelled := noTopic
	for i, b := range r.blocks {
		n := &r.notes[i]
		n.topic = r.topicOfSection(i)
		switch {
		case b.Kind == markdown.Heading:
			labelled = noTopic
			// What stands under "Alternatives" or "Out of scope" stays there, whatever it is called.
			if t := r.ownTopic(i); t != noTopic && (n.topic != backgroundTopic && n.topic != outOfScopeTopic || t.lens() != "") {
				n.topic = t
			}
		case b.Kind == markdown.Paragraph && b.Parent == markdown.None:
			labelled = topicOf(scan.Words(r.trailingLabel(i)))
		case labelled != noTopic && n.topic != backgroundTopic:
			n.topic = labelled
		}
	}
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

func lensTopic(l Lens) topic { return concurrencyTopic + topic(slices.Index(Lenses(), l)) }
