package runstate

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// Fault returns an error that points at the feature, and ends its hint with a command on it.
func (f *Feature) Fault(cause, hint, command string) *fault.Error {
	return fault.At(f.Source.Feature.Path, 0, cause, strings.Replace(hint, "COMMAND", "`specvise "+command+" "+suggest.ShellWord(f.Path)+"`", 1))
}

// CheckApproved returns an error unless the feature, as it was opened, is what its lock says.
func (f *Feature) CheckApproved(ctx context.Context) error {
	s := f.Source
	if s.Lock == nil {
		return f.Fault("the feature is not approved", "run COMMAND", "approve").WithKind(fault.Waiting)
	}
	if err := s.Lock.Check(ctx, s.Feature, s.Config); err != nil {
		return err
	}
	_, err := s.Lock.Plan(s.Feature)
	return err
}

// CheckStillApproved reads the feature again, and returns an error if it has left its approval since it was opened.
func (f *Feature) CheckStillApproved(ctx context.Context) error {
	revision, err := f.currentRevision(ctx)
	if err != nil || revision == "HEAD" && f.Source.IsOnDisk(f.Path) {
		return err
	}
	now, err := f.load(ctx, revision)
	if err != nil {
		return err
	}
	if now.Lock == nil || !bytes.Equal(now.Lock.Bytes(), f.Source.Lock.Bytes()) {
		return fault.At(approval.Path(f.Source.Feature.Layout), 0, "the approval changed during the run",
			"run `specvise run "+suggest.ShellWord(f.Path)+"` again to go on under the new one").WithKind(fault.Waiting)
	}
	return f.Source.Lock.Check(ctx, now.Feature, now.Config)
}

// CheckTrusted makes sure that a lock which came with a clone runs nothing until this user has agreed.
func CheckTrusted(s *source.Bundle, ask func(commands []string) (bool, error)) error {
	return checkTrusted(s.Lock, s.Feature, ask, approval.Path(s.Feature.Layout), "this lock was not approved on this machine. It allows these commands:")
}

// CheckCommandsTrusted is [CheckTrusted] for a feature that need have no lock. A yes holds for these commands in this repository.
func CheckCommandsTrusted(s *source.Bundle, ask func(commands []string) (bool, error)) error {
	commands := approval.New(s.Feature, s.Config, "", nil).Commands
	isNew := func(command string) bool {
		return s.Lock == nil || !slices.Contains(s.Lock.Commands, command) || !s.Lock.IsTrusted()
	}
	if !slices.ContainsFunc(commands, isNew) {
		return nil
	}
	lock := &approval.Lock{ApprovedBy: s.Config.Root, Commands: commands, Config: approval.SettingsOf(s.Config)}
	return checkTrusted(lock, s.Feature, ask, s.Config.Path(), "these commands have not been trusted on this machine:")
}

func checkTrusted(lock *approval.Lock, f *spec.Feature, ask func(commands []string) (bool, error), path, cause string) error {
	if lock.IsTrusted() {
		return nil
	}
	if ask != nil {
		if agreed, err := ask(lock.Commands); err != nil {
			return err
		} else if agreed {
			return lock.Trust(f)
		}
	}
	return fault.At(path, 0, cause, "read them, then pass --trust").With("  " + cmp.Or(strings.Join(lock.Commands, "\n  "), "(none)")).WithKind(fault.Waiting)
}

// CheckCommitted returns an error unless the approved files are in the commit that a run builds on.
func (f *Feature) CheckCommitted(ctx context.Context, files approval.Files) error {
	if f.Revision != "HEAD" {
		return nil
	}
	changed, err := f.Repo.Uncommitted(ctx, files.Paths...)
	if err != nil || len(changed) == 0 {
		return err
	}
	if err := f.Repo.CheckNotIgnored(ctx, files.Paths...); err != nil {
		return err
	}
	return fault.New("a run builds on what is committed, and these files are not: "+strings.Join(changed, ", "),
		"commit them, then run the command again")
}
