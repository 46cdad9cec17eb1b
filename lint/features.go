package lint

import (
	"context"
	"maps"
	"slices"

	"example.com/specvise/spec"
)

// Features returns the features at or under a path: those that [Run] would lint in a folder, and the
// finished ones too. A file that is part of no feature gives none. Files that cannot be read are left out.
func Features(ctx context.Context, path string) ([]*spec.Feature, error) {
	finder := newFinder(Options{Paths: []string{path}, ForceExclude: true})
	if err := finder.find(ctx); err != nil {
		return nil, err
	}
	var features []*spec.Feature
	for _, j := range finder.jobs {
		f, _ := finder.loader.Read(j.layout)
		if len(f.Docs) > 0 && !isGuide(f.Path) && slices.ContainsFunc(slices.Collect(maps.Values(j.files)), func(p pick) bool { return p.isFeature(f) }) {
			features = append(features, f)
		}
	}
	return features, ctx.Err()
}
