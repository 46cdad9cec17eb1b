package atomicfile

import (
	"bytes"
	"context"
	"errors"
	"io/fs"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
)

// ErrChanged is the cause of a save that was refused because the file is no longer as it was read.
var ErrChanged = errors.New("the file was changed by something else meanwhile")

// Update reads a file, changes it and saves it, with no other Update in between. A file that does
// not exist has nil content. Others wait for change, so it must not wait for a person or an agent.
func Update(path string, change func(now []byte) ([]byte, error)) error {
	unlock, err := lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	now, err := textfile.ReadBytes(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	data, err := change(now)
	if err != nil {
		return err
	}
	return Save(path, data)
}

// Swap saves data if the file still holds what was read from it. If not, the error is [ErrChanged].
func Swap(path string, read, data []byte) error {
	return Update(path, func(now []byte) ([]byte, error) {
		if !bytes.Equal(now, read) {
			return nil, Changed(path, "run the command again")
		}
		return data, nil
	})
}

// Changed words [ErrChanged] for a user.
func Changed(path, hint string) error {
	return &fault.Error{Path: path, Cause: "not saved: " + ErrChanged.Error(), Hint: hint, Kind: fault.Waiting, Err: ErrChanged}
}

// Retry repeats an edit, from its reading on, for as long as it ends in [ErrChanged].
func Retry(ctx context.Context, edit func() error) error {
	// Each try that is lost is another's that was won, so this many commands at once all land.
	const mostTries = 200
	for try := 1; ; try++ {
		err := edit()
		if !errors.Is(err, ErrChanged) || try == mostTries {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
}
