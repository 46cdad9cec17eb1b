package notes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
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
		{Protect, whole(`protect(ed)?|(don't|do not) touch`)},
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

// sorter gives each fragment a kind, by its layout and the labels that it stands under. It reads no meaning into the words.
type sorter struct {
	section Kind // from a heading
	list    Kind // from the line that leads into a list
	// opening is set during the first paragraph, which tells why. Nothing before it has been sorted.
	opening, begun bool
	parent         Kind // of the last bullet
	isAllProse     bool // so that is where the requirements are
}

func sort(fragments []fragment) []Piece {
	g := sorter{isAllProse: !slices.ContainsFunc(fragments, func(f fragment) bool { return f.shape == bullet || f.isChat })}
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

func (g *sorter) piece(f, next fragment) Piece {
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
func (g *sorter) leadIn(text string) (kind Kind, isLabel bool) {
	g.list, isLabel = kindOfLabel(text)
	if isLabel {
		return Note, true
	}
	switch {
	case g.section != "" && g.section != Requirement:
		g.list = g.section
		return g.section, false
	case strings.Count(text, " ") < 3:
		return Heading, false
	}
	g.list = Criterion
	return Requirement, false
}

func (g *sorter) statement(f fragment) Row {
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
	case len(Commands(text)) > 0 && kind == Check:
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

func (g *sorter) kindOf(f fragment, labelled Kind, isFirst bool) Kind {
	inherited := cmp.Or(g.list, g.section)
	if f.shape == prose {
		inherited = g.section
	}
	switch {
	case labelled != "":
		return labelled
	case inherited == OutOfScope, inherited == Open, inherited == Intent:
		return inherited
	case isFirst && (inherited == "" || inherited == Note):
		return Intent
	case strings.HasSuffix(f.text, "?"), strings.HasPrefix(f.text, "? "):
		return Open
	case f.shape == subBullet && g.parent == Requirement:
		return Criterion
	case f.shape == subBullet:
		return cmp.Or(g.parent, Note)
	case f.shape == bullet:
		return cmp.Or(inherited, Requirement)
	case inherited == Constraint, inherited == Requirement:
		return inherited
	case g.opening:
		return Intent
	case g.isAllProse && inherited == "":
		return Requirement
	}
	return Note
}
