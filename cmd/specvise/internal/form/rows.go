package form

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/each"
	"example.com/specvise/interview"
)

// sheet is a question that takes one option from each of its rows.
type sheet struct {
	title, description string
	rows               []interview.Row
	canEdit            bool
	check              func(answer string) error
	cursor             int
}

func newSheet(p interview.Prompt) *sheet {
	title, _, _ := strings.Cut(p.Text, "? ") // what follows lists the rows, for those who cannot see them
	title = strings.TrimSuffix(title, "?") + "?"
	s := &sheet{title: title, description: describe(p), canEdit: p.Lines, check: p.Check}
	previous := strings.Split(p.Previous, "\n")
	for i, row := range p.Rows {
		row.Options = slices.Clone(row.Options)
		if p.Previous != "" && len(previous) == len(p.Rows) {
			if !slices.Contains(row.Options, previous[i]) && s.canEdit {
				_, text := columns(previous[i])
				row = edited(row, text)
			}
			row.Picked = max(slices.Index(row.Options, previous[i]), 0)
		}
		s.rows = append(s.rows, row)
	}
	return s
}

func (s *sheet) picked() []string {
	return each.Of(s.rows, func(row interview.Row) string { return row.Options[row.Picked] })
}

func (s *sheet) answer() string { return strings.Join(s.picked(), "\n") }

// summary names what was ticked, or else counts the lines.
func (s *sheet) summary() string {
	if s.canEdit {
		return render.Count(len(s.rows), "line") + " confirmed"
	}
	var ticked []string
	for _, row := range s.rows {
		if _, text := columns(row.Options[0]); row.Picked == 0 {
			name, _ := columns(text)
			ticked = append(ticked, name)
		}
	}
	return cmp.Or(strings.Join(ticked, ", "), "none")
}

func columns(option string) (label, text string) {
	label, text, _ = strings.Cut(option, ": ")
	return label, text
}

// edited changes the text under every label, or adds it as an option where the label is what stays the same.
func edited(row interview.Row, text string) interview.Row {
	first, _ := columns(row.Options[0])
	if last, _ := columns(row.Options[len(row.Options)-1]); first == last {
		return interview.Row{Options: append([]string{first + ": " + text}, row.Options...)}
	}
	for i, option := range row.Options {
		label, _ := columns(option)
		row.Options[i] = label + ": " + text
	}
	return row
}

var errEdit = errors.New("edit the row")

func (f *Forms) fillIn(ctx context.Context, s *sheet) (string, error) {
	if f.Accessible {
		return f.fillInByNumber(ctx, s)
	}
	for {
		screen := &sheetScreen{dialog: f.newDialog(), sheet: s}
		if err := screen.show(ctx, screen); !errors.Is(err, errEdit) {
			return s.answer(), err
		}
		if err := f.editRow(ctx, s); err != nil {
			return "", err
		}
	}
}

func (f *Forms) editRow(ctx context.Context, s *sheet) error {
	row := s.rows[s.cursor]
	label, text := columns(row.Options[row.Picked])
	text, err := f.Write(ctx, "Reword this line ("+label+").", text)
	if text != "" {
		s.rows[s.cursor] = edited(row, strings.Join(strings.Fields(text), " "))
	}
	return err
}

func (f *Forms) fillInByNumber(ctx context.Context, s *sheet) (string, error) {
	for {
		question := s.title + "\n" + s.description + numbered(s.picked()) + "\nType the number of a line to change it, or press Enter."
		typed, err := f.writeLine(ctx, question, "", func(text string) error {
			if text == "" {
				return s.check(s.answer())
			}
			return checkNumber(text, len(s.rows))
		})
		if err != nil || typed == "" {
			return s.answer(), err
		}
		number, _ := strconv.Atoi(typed)
		s.cursor = number - 1
		if err := f.changeRowByNumber(ctx, s); err != nil {
			return "", err
		}
	}
}

func (f *Forms) changeRowByNumber(ctx context.Context, s *sheet) error {
	row := &s.rows[s.cursor]
	labels := slices.Clone(row.Options)
	if s.canEdit {
		labels = append(labels, "Reword it")
	}
	picked, err := f.pick(ctx, "What should it be?", labels)
	switch {
	case err != nil:
		return err
	case picked == len(row.Options):
		return f.editRow(ctx, s)
	}
	row.Picked = picked
	return nil
}
