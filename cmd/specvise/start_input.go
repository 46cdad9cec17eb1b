package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"example.com/specvise/cmd/specvise/internal/form"
	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/text/notes"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// startInput is what start begins with: a feature, which need not exist yet, and a file of notes or an idea for it.
type startInput struct{ feature, notesFile, idea string }

var errNotStarted = fault.New("nothing was started", "").WithKind(fault.Waiting)

// readStartInput makes sense of what start was given: nothing, a feature, a file of notes or an idea in words.
func (a *app) readStartInput(ctx context.Context, arg string) (startInput, error) {
	info, err := os.Stat(arg)
	switch {
	case arg == "":
		return a.chooseFeature(ctx, repositoryRoot())
	case err == nil && info.IsDir():
		return a.inputFromFolder(ctx, filepath.Clean(arg))
	case err == nil:
		return a.inputFromFile(ctx, arg)
	case len(strings.Fields(arg)) > 2, strings.Contains(arg, " ") && filepath.Ext(arg) == "":
		return a.askPlace(ctx, startInput{idea: arg}, arg)
	case filepath.Ext(arg) != "" || !errors.Is(err, fs.ErrNotExist):
		return startInput{}, fault.File(arg, err)
	}
	return a.inputFromName(ctx, filepath.Clean(arg))
}

func (a *app) inputFromFolder(ctx context.Context, dir string) (startInput, error) {
	features, err := lint.Features(ctx, dir)
	isFeature := slices.ContainsFunc(features, func(f *spec.Feature) bool { return f.Path == dir })
	if err != nil || isFeature || len(features) == 0 && dir != repositoryRoot() {
		return startInput{feature: dir}, err
	}
	return a.chooseFeature(ctx, dir)
}

// inputFromName takes a name for a new feature, or one whose interview is under way, unless it is a slip for another.
func (a *app) inputFromName(ctx context.Context, path string) (startInput, error) {
	if filepath.Base(path) == path {
		path = filepath.Join(repositoryRoot(), "specs", folderName(path))
	}
	known, err := workflow.Features(ctx, repositoryRoot())
	if err != nil || len(known) == 0 || slices.Contains(known, path) {
		return startInput{feature: path}, err
	}
	nearest := suggest.Nearest(path, known)
	path, err = a.forms.Choose(ctx, "There is no spec in "+path+" yet.", form.Option{Label: "Interview me for it", Value: path},
		form.Option{Label: "I meant " + nearest, Value: nearest}, form.Option{Label: "Stop"})
	return startInput{feature: path}, startedUnless(err, path)
}

// startedUnless is an error if a question failed, or got no answer.
func startedUnless(err error, answer string) error {
	if err == nil && answer == "" {
		return errNotStarted
	}
	return err
}

func (a *app) inputFromFile(ctx context.Context, path string) (startInput, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return startInput{}, err
	}
	if features, err := lint.Features(ctx, path); err != nil {
		return startInput{}, err
	} else if len(features) > 0 {
		return startInput{feature: features[0].Path}, nil
	}
	read, err := notes.Read(path, file.Text)
	if err != nil {
		return startInput{}, err
	}
	if read.Title == "" {
		return a.askPlace(ctx, startInput{notesFile: path}, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	}
	in, exists, err := a.place(ctx, startInput{notesFile: path}, read.Title)
	if err == nil && !exists {
		a.log.Linef("The spec will be in %s.", in.feature)
	}
	return in, err
}

func (a *app) chooseFeature(ctx context.Context, dir string) (startInput, error) {
	features, err := workflow.Features(ctx, dir)
	if err != nil {
		return startInput{}, err
	}
	const most = 8
	options := []form.Option{{Label: "A new feature", Value: "\x00"}}
	for i := len(features) - 1; i >= 0 && len(options) <= most; i-- { // numbered and dated features end with the newest
		if s, err := workflow.ProgressOf(ctx, features[i]); err == nil && s.Stage != workflow.Done {
			options = append(options, form.Option{Label: features[i] + " (" + s.Stage.String() + ")", Value: features[i]})
		}
	}
	if len(options) == 1 {
		return a.askForNewFeature(ctx)
	}
	choice, err := a.forms.Choose(ctx, "What do you want to work on?", append(options, form.Option{Label: "Nothing"})...)
	if err == nil && choice == options[0].Value {
		return a.askForNewFeature(ctx)
	}
	return startInput{feature: choice}, startedUnless(err, choice)
}

func (a *app) askForNewFeature(ctx context.Context) (startInput, error) {
	name, err := a.forms.Write(ctx, "Name the feature in a few words, such as: link expiry", "")
	if err := startedUnless(err, name); err != nil {
		return startInput{}, err
	}
	return a.askPlace(ctx, startInput{}, name)
}

// place names the feature's folder after a title, so that the same notes lead back to the same feature.
func (a *app) place(ctx context.Context, in startInput, title string) (_ startInput, exists bool, err error) {
	base := filepath.Join(repositoryRoot(), "specs", folderName(title))
	in.feature = base
	for n := 2; ; n++ {
		f, _ := spec.Load(in.feature) // the interview says what is wrong with one that cannot be read
		if f == nil {
			return in, false, nil
		}
		same, err := a.forms.Confirm(ctx, in.feature+" holds the feature \""+f.Title+"\". Is that the one?", "Yes, go on with it", "No, this is a new one")
		if err != nil || same {
			return in, same, err
		}
		in.feature = base + "-" + strconv.Itoa(n)
	}
}

// askPlace lets the person change a folder whose name is only a guess.
func (a *app) askPlace(ctx context.Context, in startInput, title string) (startInput, error) {
	in, exists, err := a.place(ctx, in, title)
	if err != nil || exists {
		return in, err
	}
	in.feature, err = a.forms.Write(ctx, "Which folder is the spec to go in?", in.feature)
	return in, startedUnless(err, in.feature)
}

const wordsInName = 5

// leadIn is how people begin to tell an idea. It says nothing of the idea.
var leadIn = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\W*((i|we|users?)('d| would)? (want|need|like|should|can)|let's|please)\b( to\b)?( be able to\b)?( an?\b)?`)
})

func folderName(title string) string {
	words := strings.FieldsFunc(leadIn().ReplaceAllString(strings.ToLower(title), ""), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	name := []rune(strings.Join(words[:min(len(words), wordsInName)], "-"))
	return cmp.Or(string(name[:min(len(name), 50)]), "feature")
}

// withNotes hands over the notes as a file, which is how the interview takes them.
func (in startInput) withNotes(use func(file string) error) error {
	if in.idea == "" {
		return use(in.notesFile)
	}
	dir, err := os.MkdirTemp("", "specvise")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "idea")
	if err := os.WriteFile(file, []byte(in.idea+"\n"), 0o600); err != nil {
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
