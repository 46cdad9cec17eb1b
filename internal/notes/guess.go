package notes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/mention"
)

type labelPattern struct {
	kind    Kind
	pattern *regexp.Regexp
}

// labels are what people write over a list, or before a colon, to say what follows.
var labels = sync.OnceValue(func() []labelPattern {
	whole := func(words string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + words + `)$`) }
	return []labelPattern{
		{OutOfScope, whole(`(explicitly |what's |what is )?(out[ -]of[ -]scope|not in scope|non[ -]?goals?|not (doing|now|included|in (this|v\w*).*)|won't (do|fix))( for .*)?|later|future( work)?|follow[ -]?ups?|skip`)},
		{Open, whole(`(open|unresolved|remaining)( questions?| points?| issues?)?|questions?|unknowns?|undecided|to decide|tbd|q`)},
		{Check, whole(`checks?|tests?|testing|verify|verification|run|(test|verify|check) (with|it|command)|how to (test|verify)`)},
		{Constraint, whole(`constraints?|rules|limits|limitations|guardrails|non[ -]functional.*`)},
		{Criterion, whole(`acceptance( criteria)?|done when|examples?|e\.g\.`)},
		{Requirement, whole(`requirements?|goals?|scope|in scope|what|wants?|wanted|needs?|must[ -]haves?|features?|behaviou?r|expected( behaviou?r)?|fix|plan|proposal|solution|todo|to do|what (we|i) (want|need)`)},
		{Intent, whole(`why|intent|problem|purpose|motivation|summary|overview|tl;dr|bug`)},
		{Note, whole(`notes?|background|context|history|references?|links?|see|cause|root cause|actual( behaviou?r)?|repro(duction)?|steps( to reproduce)?|misc|fyi|btw`)},
	}
})

func kindOfLabel(label string) (Kind, bool) {
	label = strings.ReplaceAll(strings.ToLower(strings.Trim(label, " :*_")), "’", "'")
	for _, l := range labels() {
		if l.pattern.MatchString(label) {
			return l.kind, true
		}
	}
	return "", false
}

// cutLabel parts "Not doing: PayPal" into its kind and what it says.
func cutLabel(text string) (kind Kind, rest string, ok bool) {
	m := layout().label.FindStringSubmatch(text)
	if m == nil || !hasWords(text[len(m[0]):]) {
		return "", text, false
	}
	if kind, ok = kindOfLabel(m[1]); !ok {
		return "", text, false
	}
	return kind, text[len(m[0]):], true
}

type wordingPatterns struct{ leaveAlone, putOff, question, limit, demand, checking *regexp.Regexp }

var wording = sync.OnceValue(func() wordingPatterns {
	return wordingPatterns{
		leaveAlone: regexp.MustCompile(`(?i)\b(don['’]?t|do not|never|must not|mustn['’]t|nobody|no one) (touch|change|edit|modify)|\b(hands off|off limits|stay out of|no changes? to)\b|\bleave .* (alone|as is|untouched)\b`),
		putOff:     regexp.MustCompile(`(?i)^((also |i.m |we.re )?not (\w+ing|needed)|no need (for|to)|(we|i) (won['’]t|will not|don['’]t need))\b|\b(not (for )?now|maybe\b.*\blater|out of scope|some other time|separate (ticket|pr|change)|next (sprint|quarter))\b`),
		question:   regexp.MustCompile(`(?i)(^|\s)[^\s#._(]*\?[.?!)]*$|^\? |^(still )?(not sure|unsure|unclear|tbd)\b|\b(tbd|still (open|undecided))\b`),
		limit:      regexp.MustCompile(`(?i)^(no new|don['’]?t|do not|avoid|keep (it|things|the diff)|stick to|stay|only use|use only|read[ -]only)\b|\bno new (dep|lib|package|table|infra)`),
		checking:   regexp.MustCompile(`(?i)^(verify|test|check|run|prove)\b`),
		demand:     regexp.MustCompile(`(?i)\b(should|must|shall|has to|have to|needs? to|(we|i)( just| also)? (want|need)|(i|we)(.d| would) like)\b`),
	}
})

// guesser walks the fragments, and knows what they stand under.
type guesser struct {
	section Kind // from a heading
	list    Kind // from the line that leads into a list
	// opening is set during the first paragraph, which tells why. Nothing before it has been sorted.
	opening, begun bool
	parent         Kind // of the last bullet
	isAllProse     bool // so that is where the requirements are
}

func guess(fragments []fragment) []Piece {
	g := guesser{isAllProse: !slices.ContainsFunc(fragments, func(f fragment) bool { return f.shape == bullet || f.isChat })}
	pieces := make([]Piece, len(fragments))
	for i, f := range fragments {
		var next fragment
		if i+1 < len(fragments) {
			next = fragments[i+1]
		}
		pieces[i] = g.piece(f, next)
	}
	return pieces
}

func (g *guesser) piece(f, next fragment) Piece {
	p := Piece{Row: Row{Note, f.text}, Place: f.place}
	switch {
	case f.shape == verbatim:
	case f.shape == listing:
		p.Kind = Requirement
	case f.shape == code:
		command, _ := Command(f.text)
		p.Row = Row{Check, command}
	case f.shape == heading:
		g.list, g.opening = "", false
		g.section, p.IsLabel = kindOfLabel(f.text)
		if !p.IsLabel && next.shape == bullet {
			p.Kind = Heading
		}
	case f.shape == prose && (next.shape == bullet || next.shape == code) && isLeadIn(f.text):
		g.opening = false
		p.Text = strings.TrimSuffix(f.text, ":")
		p.Kind, p.IsLabel = g.leadIn(p.Text)
	default:
		p.Row = g.statement(f)
	}
	return p
}

func isLeadIn(text string) bool {
	_, isLabel := kindOfLabel(text)
	return isLabel || strings.HasSuffix(text, ":")
}

// leadIn sorts the line over a list, and sets the kind of its bullets.
func (g *guesser) leadIn(text string) (kind Kind, isLabel bool) {
	g.list, isLabel = kindOfLabel(text)
	if isLabel {
		return Note, true
	}
	kind = cmp.Or(byWording(text), g.section)
	switch {
	case kind != "" && kind != Requirement:
		g.list = kind
		return kind, false
	case mention.IsInstruction(text) || wording().demand.MatchString(text) && strings.Count(text, " ") > 4:
		g.list = Criterion
		return Requirement, false
	case strings.Count(text, " ") < 4:
		return Heading, false
	}
	return Note, false
}

func (g *guesser) statement(f fragment) Row {
	isFirst := !g.begun && f.shape == prose && g.section != Requirement
	if f.shape == prose && f.opensBlock {
		g.list = ""
	}
	if f.opensBlock || f.shape != prose {
		g.opening = isFirst
	}
	g.begun = true

	kind, text, _ := cutLabel(f.text)
	command, isCheck := Command(text)
	switch {
	case isCheck:
		return Row{Check, command}
	case len(Commands(text)) > 0 && (kind == Check || wording().checking.MatchString(text)):
		return Row{Check, f.text}
	case kind == Check, kind == Note, kind == Criterion, kind == Requirement && strings.Count(text, " ") < 2: // the label is part of what it says
		text = f.text
	}
	kind = g.kindOf(f, kind, isFirst)
	if kind == Check { // in words, and not a command
		kind = Criterion
	}
	if f.shape == bullet {
		g.parent = kind
	}
	return Row{kind, strings.TrimPrefix(text, "? ")}
}

func (g *guesser) kindOf(f fragment, labelled Kind, isFirst bool) Kind {
	inherited := cmp.Or(g.list, g.section)
	if f.shape == prose {
		inherited = g.section
	}
	worded := byWording(f.text)
	switch {
	case labelled != "":
		return labelled
	case f.shape == subBullet && (g.parent == Requirement || g.parent == Criterion) && (worded == "" || worded == Constraint):
		return Criterion
	case f.shape == subBullet:
		return cmp.Or(worded, g.parent, Note)
	case inherited == OutOfScope, inherited == Open, inherited == Intent:
		return inherited
	case isFirst && (inherited == "" || inherited == Note):
		return Intent
	case inherited == Criterion && worded == Constraint:
		return Criterion
	case worded != "":
		return worded
	case f.shape == bullet:
		return cmp.Or(inherited, Requirement)
	case inherited == Constraint, inherited == Requirement:
		return inherited
	case wording().demand.MatchString(f.text), !g.opening && mention.IsInstruction(f.text):
		return Requirement
	case g.opening:
		return Intent
	case g.isAllProse && inherited == "":
		return Requirement
	}
	return Note
}

// byWording is the kind that a sentence shows wherever it stands, or "".
func byWording(text string) Kind {
	switch w := wording(); {
	case w.leaveAlone.MatchString(text) && len(Paths(text)) > 0:
		return Protect
	case w.putOff.MatchString(text):
		return OutOfScope
	case w.question.MatchString(text):
		return Open
	case w.leaveAlone.MatchString(text), w.limit.MatchString(text):
		return Constraint
	}
	return ""
}
