package planner

import (
	"cmp"
	"context"
	"strings"

	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// SaveAnswer writes the answer to an agent's question into a feature's spec, and returns that file's path.
// It becomes a constraint, since every implementer and reviewer is given those and no task has to cover one.
func SaveAnswer(ctx context.Context, feature, question, answer string) (path string, err error) {
	text := sentence.Inert(question) + " Decided: " + strings.TrimSpace(sentence.Inert(answer))
	err = atomicfile.Retry(ctx, func() error {
		f, err := spec.Load(feature)
		if err != nil {
			return err
		}
		doc := cmp.Or(f.Preamble(), f.TaskList, f.Docs[0])
		content, err := doc.Apply(doc.AddConstraint(text, nil))
		if err != nil {
			return err
		}
		path = doc.Path
		return atomicfile.Swap(path, f.Bytes(path), content)
	})
	return path, err
}
