package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/stage"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/textfile"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// origin is what start begins with: a feature, which need not exist yet, and a file of notes or an idea for it.
type origin struct{ feature, notesFile, idea string }

var errNotStarted = fault.New("nothing was started", "").Exit(fault.Waiting)

// findOrigin makes sense of what start was given: nothing, a feature, a file of notes or an idea in words.
func (a *app) findOrigin(ctx context.Context, arg string) (origin, error) {
	info, err := os.Stat(arg)
	switch {
	case arg == "":
		return a.chooseOrigin(ctx)
	case err == nil && info.IsDir():
		return origin{feature: filepath.Clean(arg)}, nil
	case err == nil:
		return a.originInFile(ctx, arg)
	case len(strings.Fields(arg)) > 2, strings.Contains(arg, " ") && filepath.Ext(arg) == "":
		return a.place(ctx, origin{idea: arg}, arg)
	case filepath.Ext(arg) != "" || !errors.Is(err, fs.ErrNotExist):
		return origin{}, fault.File(arg, err)
	case filepath.Base(arg) == arg:
		return a.place(ctx, origin{}, arg)
	}
	return origin{feature: filepath.Clean(arg)}, nil
}

func (a *app) originInFile(ctx context.Context, path string) (origin, error) {
	notes, err := textfile.Read(path)
	if err != nil {
		return origin{}, err
	}
	if features, err := lint.Features(ctx, path); err != nil {
		return origin{}, err
	} else if len(features) > 0 {
		return origin{feature: features[0].Path}, nil
	}
	title := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if first, _, _ := strings.Cut(strings.TrimSpace(notes.Text), "\n"); strings.HasPrefix(first, "#") || len(strings.Fields(first)) <= wordsInName {
		title = cmp.Or(first, title)
	}
	return a.place(ctx, origin{notesFile: path}, title)
}

func (a *app) chooseOrigin(ctx context.Context) (origin, error) {
	features, err := lint.Features(ctx, repositoryRoot())
	if err != nil {
		return origin{}, err
	}
	const most = 8
	options := []form.Option{{Label: "A new feature", Value: "\x00"}}
	for i := len(features) - 1; i >= 0 && len(options) <= most; i-- { // numbered and dated features end with the newest
		if s, err := stage.Of(ctx, features[i].Path); err == nil && s.Stage != stage.Done {
			options = append(options, form.Option{Label: features[i].Path + " (" + s.Stage.String() + ")", Value: features[i].Path})
		}
	}
	if len(options) == 1 {
		return a.newOrigin(ctx)
	}
	choice, err := a.forms.Choose(ctx, "What do you want to work on?", append(options, form.Option{Label: "Nothing"})...)
	switch {
	case err != nil || choice == "":
		return origin{}, cmp.Or[error](err, errNotStarted)
	case choice == options[0].Value:
		return a.newOrigin(ctx)
	}
	return origin{feature: choice}, nil
}

func (a *app) newOrigin(ctx context.Context) (origin, error) {
	name, err := a.forms.Write(ctx, "Name the feature in a few words, such as: link expiry", "")
	if err != nil || name == "" {
		return origin{}, cmp.Or[error](err, errNotStarted)
	}
	return a.place(ctx, origin{}, name)
}

// place names the feature's folder after a title, so that the same notes lead back to the same feature.
func (a *app) place(ctx context.Context, o origin, title string) (_ origin, err error) {
	o.feature = filepath.Join(repositoryRoot(), "specs", folderName(title))
	if _, err := spec.Load(o.feature); err == nil {
		a.log.Linef("Going on with %s.", o.feature)
		return o, nil
	}
	if o.feature, err = a.forms.Write(ctx, "Which folder is the spec to go in?", o.feature); err != nil || o.feature == "" {
		return o, cmp.Or[error](err, errNotStarted)
	}
	return o, nil
}

const wordsInName = 5

func folderName(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	name := []rune(strings.Join(words[:min(len(words), wordsInName)], "-"))
	return cmp.Or(string(name[:min(len(name), 50)]), "feature")
}

// withNotes hands over the notes as a file, which is how the interview takes them.
func (o origin) withNotes(use func(file string) error) error {
	if o.idea == "" {
		return use(o.notesFile)
	}
	dir, err := os.MkdirTemp("", "specvise")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "idea")
	if err := os.WriteFile(file, []byte(o.idea+"\n"), 0o600); err != nil {
		return fault.File(file, err)
	}
	return use(file)
}

// repositoryRoot is spelled from the working directory, so that the paths under it are short to read and to type.
func repositoryRoot() string {
	root := config.FindRoot(".")
	here, _ := filepath.Abs(".")
	if relative, err := filepath.Rel(here, root); err == nil {
		return relative
	}
	return root
}
