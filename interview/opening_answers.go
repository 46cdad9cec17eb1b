package interview

import (
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/notes"
	"example.com/specvise/spec"
)

func (d *draft) writeIntent(text string) error {
	if err := substantial(text); err != nil && !d.notes.Has(text) {
		return err
	}
	if err := d.addIntent(text); err != nil {
		return err
	}
	if d.feature.Intent.IsZero() {
		return objection("it would not be read as the intent; start with a word")
	}
	return nil
}

func (d *draft) addIntent(text string) error {
	text = strings.TrimLeft(text, "#>-*+~ ")
	if strings.HasPrefix(text, "```") {
		text = strings.TrimLeft(text, "` ")
	}
	return d.apply(d.feature.Preamble().AddIntent(asSentence(text)))
}

// writeRequirements takes a command as the check of the requirement above it.
func (d *draft) writeRequirements(text string) (err error) {
	last := ""
	for _, item := range lines(text) {
		if command, isCheck := asCheck(item); isCheck && last != "" {
			err = d.addChecks(last, command)
		} else if err = substantial(item); err == nil || d.notes.Has(item) {
			last, err = d.addRequirement(plainRequirement("", item))
		}
		if err != nil {
			return err
		}
	}
	if last == "" {
		return objection("the answer is empty")
	}
	return nil
}

// writeExamples adds criteria under a requirement. A check belongs to the example above it, or else to the requirement.
func (d *draft) writeExamples(id, text string) error {
	for items := lines(text); len(items) > 0; items = items[1:] {
		example := ""
		check, isCheck := asCheck(items[0])
		if !isCheck {
			if err := substantial(items[0]); err != nil {
				return err
			}
			example, check = asSentence(items[0]), ""
			if len(items) > 1 {
				if command, isCheck := asCheck(items[1]); isCheck {
					check, items = command, items[1:]
				}
			}
		}
		_, req := d.feature.Statement(id)
		if err := d.apply(req.AddCriterion(example, check)); err != nil {
			return err
		}
	}
	return nil
}

// asCheck takes "Check: COMMAND", a line that is all code, or a bare command.
func asCheck(line string) (command string, ok bool) {
	if label, rest, _ := strings.Cut(line, ":"); strings.EqualFold(label, "check") {
		line, ok = strings.TrimSpace(rest), true
	}
	if span := strings.TrimSuffix(line, "."); strings.HasPrefix(span, "`") && strings.HasSuffix(span, "`") && strings.Count(span, "`") == 2 {
		return strings.Trim(span, "`"), true
	}
	if ok {
		return line, true
	}
	return notes.Command(line)
}

func (d *draft) writeConstraint(text string, protect []string) error {
	if err := substantial(text); err != nil {
		return err
	}
	return d.addConstraint(text, protect)
}

// writeProtection takes a list of paths, or a sentence whose paths are in backticks or have a slash.
func (d *draft) writeProtection(text string) error {
	globs := d.globsIn(text)
	if len(globs) < len(pathWords(text)) {
		return d.writeConstraint(text, globs)
	}
	return d.addConstraint("No task changes "+strings.Join(each.Of(globs, spec.Backtick), " or "), globs)
}

func pathWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;\n\t()", r) })
}

func (d *draft) globsIn(text string) []string {
	var globs []string
	words := pathWords(text)
	for _, word := range words {
		glob := strings.Trim(strings.TrimRight(word, ".!:"), "`\"")
		if strings.ContainsAny(glob, "/*.") || strings.HasPrefix(word, "`") || len(words) == 1 || len(words) < 5 && exists(d.config.Resolve(glob)) {
			globs = append(globs, glob)
		}
	}
	return globs
}

func (d *draft) writeScope(text string) error {
	for _, item := range lines(text) {
		if err := d.addBullet(scopeHeading, item); err != nil {
			return err
		}
	}
	return nil
}
