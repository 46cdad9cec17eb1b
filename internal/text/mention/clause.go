package mention

import (
	"strings"
	"unicode/utf8"

	"example.com/specvise/internal/text/scan"
)

// clause is what the words so far say about the next mention.
type clause struct {
	verb    role
	link    role // the preposition or marker since the last content word
	opens   bool // a verb may come now
	direct  bool // nothing but filler has followed the verb
	age     role // fresh or existing, if the next mention is said to be
	negated bool
	object  string // the text since the verb or the last mention
	outer   *clause
}

func (c *clause) read(gap string) {
	c.object = gap
	for last := content; gap != ""; {
		word, rest := cutWord(gap)
		if word == "" {
			gap = c.punctuate(gap)
			continue
		}
		r := roleOf(word)
		if r == citing && last == filler && word == "following" {
			r = filler
		}
		if word[0] > '9' || !c.opens {
			c.take(r, last)
		}
		last, gap = r, rest
	}
}

func (c *clause) punctuate(gap string) (rest string) {
	mark, n := utf8.DecodeRuneInString(gap)
	switch {
	case mark == '→' || strings.HasPrefix(gap, "->"):
		c.link, c.direct = towards, false
	case mark == ';' || mark == '—' || mark == '–' || mark == '|' && !c.direct || (mark == '.' && c.link != citing || mark == '-') && scan.At(gap, 1) <= ' ':
		*c = clause{opens: true, outer: c.outer}
	case mark == '(':
		outer := *c
		outer.outer = nil
		*c = clause{opens: true, outer: &outer, negated: c.negated}
	case mark == ')' && c.outer != nil:
		*c = *c.outer
	case mark == ',' || mark == ':' || mark == ']':
		c.opens = true
	case mark == '/' && c.verb == create && c.direct:
		c.verb = write // "create/update"
	}
	return gap[n:]
}

func (c *clause) take(r, last role) {
	switch {
	case r == joiner:
		c.opens = true
		return
	case r >= create && last == either && c.direct:
		c.verb = write
	case r >= create && (c.opens || last == negation):
		c.verb, c.direct, c.link, c.age, c.negated = r, true, content, content, last == negation
	case r == fresh && c.opens && !c.direct:
		c.verb, c.direct = create, true
	case r == fresh, r == existing:
		c.age = r
	case r == filler, r == either:
	case r == negation:
		c.link = citing
	case r >= within && r <= using:
		c.direct = false
		if c.link != citing {
			c.link = r
		}
	default:
		c.link, c.direct, c.age = content, false, content
		if c.opens && c.verb == content {
			c.verb = write // an instruction opens with its verb, and most verbs make something
		}
	}
	c.opens = false
}

// useOf weighs the words before a mention and the remark after it.
func (c *clause) useOf(m Mention, after string) Use {
	use := c.stated(m)
	if !m.IsPath {
		c.direct = c.direct && use != Names && strings.HasPrefix(after, ",")
		c.link = content
	} else if remark := remarkOf(after); remark == Creates && use != Cites || use == Names {
		use = remark
	}
	c.opens, c.age = false, content
	switch {
	case use == Writes || !isHedged(after):
		return use
	case use.Alters():
		return Writes
	case m.IsPath:
		return Names
	}
	return Cites
}

func (c *clause) stated(m Mention) Use {
	switch {
	case c.negated, c.link == citing, c.verb == consult && c.direct && m.IsPath:
		return Cites
	case c.link == using, c.verb == need && c.direct:
		return Needs
	case !m.IsPath && c.direct && (c.verb == create || c.verb == write || c.verb == add && c.age == fresh):
		return Creates
	case !m.IsPath:
		return Names
	case c.direct:
		return c.ofObject()
	}
	return c.ofPlace(m.Text)
}

// ofObject is the use of the path in "VERB PATH".
func (c *clause) ofObject() Use {
	switch {
	case c.verb == remove, c.verb == move:
		return Removes
	case c.verb == change, c.age == existing:
		return Changes
	case c.verb == create, c.age == fresh:
		return Creates
	}
	return Writes
}

// ofPlace is the use of the path in "VERB something in PATH".
func (c *clause) ofPlace(path string) Use {
	alters := c.verb >= create && c.verb <= move
	switch {
	case c.link == source && (c.verb == remove || c.verb == move):
		return Changes
	case c.link == source && !strings.Contains(strings.ToLower(c.object), "export"):
		return Needs
	case !alters || c.link != within && c.link != towards:
		return Names
	case c.age == fresh:
		return Creates
	case c.age == existing, c.link == within && c.verb >= change:
		return Changes
	case c.verb == create && c.link == within && isNamedAfter(path, c.object):
		return Creates
	}
	return Writes
}

// isNamedAfter tells "Create the user store in user_store.go" from "Create a helper in util.go".
func isNamedAfter(path, object string) bool {
	stem := Squash(Stem(path))
	return len(stem) > 3 && strings.Contains(Squash(object), stem)
}

// remarkOf reads a note after a path, such as "(new)", "| Modify |" or "# unchanged".
func remarkOf(after string) Use {
	note := strings.TrimLeft(after, "*_ \n\t:(|#—–-←<[/")
	if strings.Trim(after[:len(after)-len(note)], "*_ \n") == "" {
		return Names // the sentence goes on
	}
	word, rest := cutWord(note)
	next, _ := cutWord(strings.TrimLeft(rest, " \n"))
	switch r := roleOf(word); {
	case (r == fresh || r == create) && (next == "" || next == "file" || word == "NEW"):
		return Creates
	// "Update handler" may say what the file is for.
	case r == change && (next == "" || strings.HasSuffix(word, "ed") || strings.EqualFold(word, "modify") || word == strings.ToUpper(word)):
		return Changes
	case r == remove && next == "":
		return Removes
	case r == negation && (next == "" || strings.HasPrefix(next, "change")):
		return Cites
	}
	return Names
}

// Label reads a heading or a line over a list of files, such as "Files to modify".
func Label(label string) Use {
	const longest = 40
	if len(label) > longest {
		return Names
	}
	use, words := Names, strings.Fields(strings.ToLower(label))
	if strings.Contains(label, "ffected") {
		return Writes
	} else if len(words) > 4 || !strings.Contains(strings.ToLower(label), "file") && len(words) > 1 {
		return Names
	}
	for _, word := range words {
		var said Use
		switch r := roleOf(strings.Trim(word, "*_:()")); {
		case r == negation:
			return Cites
		case strings.Contains(word, "/"):
			return Writes
		case r == fresh, r == create:
			said = Creates
		case r == change:
			said = Changes
		default:
			continue
		}
		if use != Names {
			return Writes
		}
		use = said
	}
	return use
}

// isHedged reports whether the words after a mention allow for its being there or not: "if it exists", "or equivalent".
func isHedged(after string) bool {
	const reach = 6
	for range reach {
		word, rest := cutWord(strings.TrimLeft(after, "*_ \n(,—-"))
		switch word {
		case "if", "or", "unless", "optional":
			return true
		case "":
			return false
		}
		after = rest
	}
	return false
}
