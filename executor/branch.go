package executor

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/work"
)

// The trailers by which the branch, and not the journal, says what is done. They carry no version:
// the lock is read first, so a change to them raises the lock's.
const (
	featureTrailer  = "Specvise-Feature"
	taskTrailer     = "Specvise-Task"
	hashTrailer     = "Specvise-Hash"
	evidenceTrailer = "Specvise-Evidence"
	revertTrailer   = "Specvise-Reverts" // its work was taken out
	reopenTrailer   = "Specvise-Reopens" // its work stays, but is not enough
)

// landing is the last commit that mentions a task.
type landing struct {
	hash, evidence string
	undone         bool
	// commits hold its work that is on the branch, newest first.
	commits  []string
	reverted bool // no older commit counts
}

// branchName is the run's branch, or the name that it would be given.
func (s *session) branchName(ctx context.Context) (string, error) {
	if run := s.journal.Run(); run != nil {
		return run.Branch, nil
	}
	name := "specvise/" + git.SafeName(s.feature.Name())
	// Git cannot have a branch and a folder of branches of one name.
	if blocker, err := s.repo.Resolve(ctx, "refs/heads/specvise"); err != nil || blocker != "" {
		name = strings.Replace(name, "/", "-", 1)
	}
	for n, candidate := 2, name; ; n++ {
		tip, err := s.repo.Resolve(ctx, "refs/heads/"+candidate)
		if err != nil || tip == "" {
			return candidate, err
		}
		// A branch that ends in this feature's work is a run that was begun in another clone.
		message, err := s.repo.Run(ctx, "log", "-1", "--format=%B", tip)
		if err != nil || strings.Contains(message, "\n"+s.featureLine()+"\n") {
			return candidate, err
		}
		candidate = fmt.Sprintf("%s-%d", name, n)
	}
}

func (s *session) featureLine() string { return featureTrailer + ": " + oneLine(s.key) }

// readBranch finds what has landed: on the run's branch, or in the user's history once that is merged and gone.
func (s *session) readBranch(ctx context.Context) error {
	name, err := s.branchName(ctx)
	if err != nil {
		return err
	}
	tip, err := s.repo.Resolve(ctx, "refs/heads/"+name)
	if err != nil {
		return err
	}
	history := tip
	if history == "" {
		if history, err = s.repo.Resolve(ctx, s.revision); err != nil {
			return err
		}
	}
	landed := map[string]landing{}
	if history != "" {
		commits, err := s.repo.List(ctx, "log", "-z", "--topo-order", "-F", "--grep="+s.featureLine(), "--format=%H%n%(trailers:only,unfold)", history)
		if err != nil {
			return err
		}
		for _, commit := range commits {
			s.readTrailers(commit, landed)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tip, s.landed, s.done = tip, landed, nil
	return nil
}

// readTrailers is given commits newest first, so the first mention of a task stands.
func (s *session) readTrailers(commit string, landed map[string]landing) {
	id, trailers, _ := strings.Cut(commit, "\n")
	if !strings.Contains(trailers, s.featureLine()+"\n") {
		return
	}
	evidence, task := "", ""
	for line := range strings.Lines(trailers) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch key {
		case evidenceTrailer:
			evidence = value
		case taskTrailer:
			task = value
		case hashTrailer:
			l, seen := landed[task]
			if !seen {
				l = landing{hash: value, evidence: evidence}
			}
			if !l.reverted {
				l.commits = append(l.commits, id)
			}
			landed[task] = l
		case revertTrailer, reopenTrailer:
			l, seen := landed[value]
			l.undone, l.reverted = l.undone || !seen, l.reverted || key == revertTrailer
			landed[value] = l
		}
	}
}

func (s *session) currentTip() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tip
}

// ensureBranch starts the run's branch where the feature is committed, unless it exists.
func (s *session) ensureBranch(ctx context.Context) error {
	if s.journal.Run() != nil && s.currentTip() != "" {
		return nil
	}
	name, err := s.branchName(ctx)
	if err != nil {
		return err
	}
	run := &journal.Run{Branch: name}
	if run.From, err = s.repo.Branch(ctx); err != nil {
		return err
	}
	if run.Base, err = s.repo.Resolve(ctx, "HEAD"); err != nil {
		return err
	}
	if run.From == name {
		return s.checkedOut(name)
	}
	if err := s.journal.Append(journal.Event{Type: journal.Branch, Run: run}); err != nil || s.currentTip() != "" {
		return err
	}
	return s.moveBranch(ctx, "", run.Base)
}

// moveBranch is a compare-and-swap, and refuses to pull a checkout from under its user.
func (s *session) moveBranch(ctx context.Context, from, to string) error {
	name := s.journal.Run().Branch
	if out, err := s.repo.IsCheckedOut(ctx, name); err != nil || out {
		return firstError(err, s.checkedOut(name))
	}
	if err := s.repo.Swap(ctx, "refs/heads/"+name, from, to); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tip = to
	return nil
}

func (s *session) checkedOut(branch string) error {
	return fault.New("the branch "+branch+" is checked out, so the run cannot move it",
		"switch to another branch, and run the command again").WithKind(fault.Waiting)
}

// oneLine keeps text from starting a trailer of its own, and from driving the terminal of whoever reads the log.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r == ' ' || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}), " ")
}

// workRef names where a unit's work is kept while it is off the branch.
func (s *session) workRef(u *work.Unit) string {
	return "refs/specvise/" + filepath.Base(s.dir) + "/" + git.SafeName(u.ID)
}
