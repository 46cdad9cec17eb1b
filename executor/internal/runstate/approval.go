package executor

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/text/suggest"
)

// fault points at the feature, and ends its hint with a command on it.
func (f *feature) fault(cause, hint, command string) *fault.Error {
	return fault.At(f.source.Feature.Path, 0, cause, strings.Replace(hint, "COMMAND", "`specvise "+command+" "+suggest.ShellWord(f.path)+"`", 1))
}

// checkApproved returns an error unless the feature, as it was opened, is what its lock says.
func checkApproved(ctx context.Context, f *feature) error {
	s := f.source
	if s.Lock == nil {
		return f.fault("the feature is not approved", "run COMMAND", "approve").WithKind(fault.Waiting)
	}
	if err := s.Lock.Check(ctx, s.Feature, s.Config); err != nil {
		return err
	}
	_, err := s.Lock.Plan(s.Feature)
	return err
}

// checkStillApproved reads the feature again, and returns an error if it has left its approval since it was opened.
func checkStillApproved(ctx context.Context, f *feature) error {
	revision, err := f.currentRevision(ctx)
	if err != nil || revision == "HEAD" && f.source.IsOnDisk(f.path) {
		return err
	}
	now, err := f.load(ctx, revision)
	if err != nil {
		return err
	}
	if now.Lock == nil || !bytes.Equal(now.Lock.Bytes(), f.source.Lock.Bytes()) {
		return fault.At(approval.Path(f.source.Feature.Layout), 0, "the approval changed during the run",
			"run `specvise run "+suggest.ShellWord(f.path)+"` again to go on under the new one").WithKind(fault.Waiting)
	}
	return f.source.Lock.Check(ctx, now.Feature, now.Config)
}

// checkTrusted makes sure that a lock which came with a clone runs nothing until this user has agreed.
func checkTrusted(s *source.Bundle, ask func(commands []string) (bool, error)) error {
	if s.Lock.IsTrusted() {
		return nil
	}
	if ask != nil {
		if agreed, err := ask(s.Lock.Commands); err != nil {
			return err
		} else if agreed {
			return s.Lock.Trust(s.Feature)
		}
	}
	return fault.At(approval.Path(s.Feature.Layout), 0, "this lock was not approved on this machine. It allows these commands:",
		"read them, then pass --trust").With("  " + cmp.Or(strings.Join(s.Lock.Commands, "\n  "), "(none)")).WithKind(fault.Waiting)
}

// checkCommitted returns an error unless the approved files are in the commit that a run builds on.
func checkCommitted(ctx context.Context, f *feature, files approval.Files) error {
	if f.revision != "HEAD" {
		return nil
	}
	changed, err := f.repo.Uncommitted(ctx, files.Paths...)
	if err != nil || len(changed) == 0 {
		return err
	}
	if err := f.repo.CheckNotIgnored(ctx, files.Paths...); err != nil {
		return err
	}
	return fault.New("a run builds on what is committed, and these files are not: "+strings.Join(changed, ", "),
		"commit them, then run the command again")
}
