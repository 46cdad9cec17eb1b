package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/mention"
	"example.com/specvise/rules/internal/footprint"
	"example.com/specvise/spec"
)

var drift = Rule{
	ID:      "spec/drift",
	Summary: "One function, path or quoted message spelled two ways",
	Why: "Each agent follows the spelling in its own brief, so one builds what another does not call, or what the review does not accept. " +
		"In other tools' files it is a note where the two may be two things, or messages differ only in punctuation.",
	Hint:     "choose one spelling, and use it in both places",
	Severity: Warning,
	Bad:      exampleCall + "## Tasks\n- [ ] **T1** Write `deleteExpiredLinks()`\n",
	Good:     exampleCall + "## Tasks\n- [ ] **T1** Write `removeExpiredLinks()`\n",
	folds:    true,
	run: func(p *pass) {
		if !p.plan.HasWork() {
			return
		}
		tasks, design := p.plan.Tasks(), p.plan.Design()
		declared := func() []footprint.Touch { return append(functions(design.Code), p.plan.Declared()...) }
		pairs := slices.Concat(
			driftingPaths(p, tasks.Paths, design.Paths),
			variants(p.Feature, functions(tasks.Code), declared, functionKey),
			variants(p.Feature, p.plan.TaskQuotes(), p.plan.DesignQuotes, messageKey),
		)
		for _, pair := range pairs {
			here, there := pair[0], pair[1]
			f := p.reportf(here.Place, "%s has %s, but line %d of %s has %s", here.Step.ID, spec.Backtick(here.Text),
				there.Place.Line(), filepath.Base(there.Place.Doc.Path), spec.Backtick(there.Text))
			if mayBeTwo(p, here, there) || differInPunctuation(here.Text, there.Text) || holdsValues(here.Text) {
				noteIfForeign(f)
			}
		}
	},
}

// mayBeTwo reports whether two spellings may well be two things: the task's file is there, the design
// names a second file of that name, or the two functions are declared to return different things.
func mayBeTwo(p *pass, here, there footprint.Touch) bool {
	if strings.Contains(here.Text, "/") {
		if p.files() != nil && p.files().has(here.Text) {
			return true
		}
		design := there.Place.Doc
		return design != here.Place.Doc && strings.Count(design.Text, path.Base(here.Text)) > strings.Count(design.Text, there.Text)
	}
	mine, other := resultOf(here), resultOf(there)
	return mine != "" && other != "" && mine != other
}

// differInPunctuation is for messages. In a name or a path, every character counts.
func differInPunctuation(a, b string) bool {
	return strings.Contains(a, " ") && mention.Squash(a) == mention.Squash(b)
}

// holdsValues knows a message with blanks or sample values, which differ from one example to the next.
func holdsValues(text string) bool {
	return strings.Contains(text, " ") && (strings.ContainsAny(text, "{<["+digits) || strings.Contains(text, " '"))
}

// resultOf returns the type after the arrow of a signature, or "".
func resultOf(function footprint.Touch) string {
	line, _, _ := strings.Cut(function.Place.Doc.Text[function.Place.Start:], "\n")
	_, result, _ := strings.Cut(line, ") -> ")
	result, _, _ = strings.Cut(result, "`")
	return strings.TrimRight(result, ": ")
}

const exampleCall = "## Requirements\n- **R1** Each night the server shall call `removeExpiredLinks()`.\n"

// variants pairs an open task's spelling with the design's, where the two have one key and each side has only its own.
func variants(f *spec.Feature, tasks []footprint.Touch, design func() []footprint.Touch, keyOf func(string) string) (pairs [][2]footprint.Touch) {
	if len(tasks) == 0 {
		return nil
	}
	byKey, inDesign := map[string]footprint.Touch{}, map[string]bool{}
	for _, t := range slices.Backward(design()) {
		byKey[keyOf(t.Text)], inDesign[t.Text] = t, true
	}
	tried := 0
	for _, t := range tasks {
		if inDesign[t.Text] || !t.Step.Open {
			continue
		}
		key := keyOf(t.Text)
		other, found := byKey[key]
		if !found || key == "" || tried == mostCandidates {
			continue
		}
		delete(byKey, key)
		tried++
		if !tasksHave(f, other.Text) && !hasWhole(other.Place.Doc.Text[:beforeTasks(other.Place.Doc)], t.Text) {
			pairs = append(pairs, [2]footprint.Touch{t, other})
		}
	}
	return pairs
}

func beforeTasks(doc *spec.Document) int {
	if len(doc.Tasks) > 0 {
		return doc.Tasks[0].Whole.Start
	}
	return len(doc.Text)
}

func tasksHave(f *spec.Feature, text string) bool {
	return slices.ContainsFunc(f.Tasks, func(t *spec.Task) bool { return hasWhole(t.Body.Visible(), text) })
}

// hasWhole finds a name that is not part of a longer one.
func hasWhole(text, name string) bool {
	for {
		before, after, found := strings.Cut(text, name)
		if !found {
			return false
		}
		if mention.Squash(before[max(len(before)-1, 0):]+after[:min(len(after), 1)]) == "" {
			return true
		}
		text = after
	}
}

// functions keeps the spans that are calls or signatures, each as its bare name.
func functions(code []footprint.Touch) []footprint.Touch {
	var found []footprint.Touch
	for _, t := range code {
		callee, _, isCall := strings.Cut(t.Text, "(")
		t.Text = nameKey(callee[strings.LastIndexAny(callee, ". ")+1:])
		if isCall && t.Text != "" {
			found = append(found, t)
		}
	}
	return found
}

// sameVerbs maps verbs that authors swap without meaning another function.
var sameVerbs = map[string]string{
	"fetch": "get", "load": "get", "find": "get", "retrieve": "get", "read": "get", "list": "get", "remove": "delete", "make": "create", "build": "create",
	"generate": "create", "add": "create", "compute": "calculate", "calc": "calculate", "verify": "validate", "check": "validate", "store": "save", "write": "save", "initialize": "init",
}

// functionKey is a name's words in order of the alphabet, without plurals.
func functionKey(name string) string {
	words := mention.Words(name)
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
		if sameVerbs[word] != "" {
			words[i] = sameVerbs[word]
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

// messageKey is how a message opens. Two that share so many words and then part are one message, reworded.
func messageKey(message string) string {
	const opening = 3
	words := strings.Fields(strings.ToLower(message))
	if len(words) < opening {
		return ""
	}
	return mention.Squash(strings.Join(words[:opening], ""))
}

// driftingPaths finds a file that the design puts in one place and a task in another.
func driftingPaths(p *pass, tasks, design []footprint.Touch) (pairs [][2]footprint.Touch) {
	keyOf := func(file string) string { return mention.Squash(strings.TrimSuffix(path.Base(file), path.Ext(file))) }
	inTasks, inDesign := onlyPaths(tasks, keyOf), onlyPaths(design, keyOf)
	for _, t := range tasks {
		if !t.Step.Open || !t.Use.Alters() {
			continue
		}
		key := keyOf(t.Text)
		mine, other := inTasks[key], inDesign[key]
		if mine.Text != t.Text || other.Text == "" || footprint.SamePath(t.Text, other.Text) || !areRivals(t.Text, other.Text) {
			continue
		}
		delete(inDesign, key)
		// If the design's file is there, the two may well be two files.
		if other.Use != mention.Cites && other.Use != mention.Removes && t.Use != mention.Removes && (p.files() == nil || !p.files().has(other.Text)) {
			pairs = append(pairs, [2]footprint.Touch{t, other})
		}
	}
	return pairs
}

// onlyPaths gives the fullest spelling of the one file with each key, and nothing where several files have it.
func onlyPaths(touches []footprint.Touch, keyOf func(string) string) map[string]footprint.Touch {
	only := map[string]footprint.Touch{}
	for _, t := range touches {
		key := keyOf(t.Text)
		switch known, seen := only[key]; {
		case seen && !footprint.SamePath(known.Text, t.Text):
			only[key] = footprint.Touch{}
		case len(t.Text) > len(known.Text):
			only[key] = t
		}
	}
	return only
}

// areRivals tells two places for one file from two files: every folder has an index, and a component has a style sheet.
func areRivals(a, b string) bool {
	stem := strings.ToLower(mention.Stem(a))
	if slices.Contains([]string{"index", "main", "mod", "lib", "page", "route", "layout", "readme", "spec", "types", "utils", "config", "__init__", "package"}, stem) {
		return false
	}
	// A package may be spelled with dots, and a path in a home folder is where the product puts a copy.
	if strings.HasPrefix(b, "~") || footprint.SamePath(strings.ReplaceAll(a, ".", "/"), strings.ReplaceAll(b, ".", "/")) {
		return false
	}
	return path.Ext(a) == path.Ext(b) && path.Ext(a) != ".md" && strings.Contains(a, "/") && strings.Contains(b, "/")
}
