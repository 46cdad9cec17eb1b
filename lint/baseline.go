package lint

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/file/yamlfile"
	"example.com/specvise/rules"
)

const defaultBaseline = ".specvise-baseline.json"

// baselineKey names a finding without its line, so that it survives text being moved.
type baselineKey struct {
	Path        string `json:"path" yaml:"path"`
	Rule        string `json:"rule" yaml:"rule"`
	Fingerprint string `json:"fingerprint" yaml:"fingerprint"`
}

// baseline counts the findings that are set aside.
type baseline map[baselineKey]int

type baselineEntry struct {
	baselineKey `yaml:",inline"`
	Count       int `json:"count" yaml:"count"`
}

type baselineFile struct {
	Version  int             `json:"version" yaml:"version"`
	Findings []baselineEntry `json:"findings" yaml:"findings"`
}

// fingerprint hashes the words around a finding, whatever their wrapping.
func fingerprint(f rules.Finding) string {
	const reach = 2000
	h := fnv.New64a()
	if i, blocks := f.Place.Block(), f.Place.Doc.Blocks; f.Place.End > 0 && i < len(blocks) {
		around := blocks[i].Place
		around.Start, around.End = max(around.Start, min(f.Place.Start-reach, around.End)), min(around.End, max(f.Place.Start+reach, around.Start))
		var words []byte
		for word := range strings.FieldsSeq(around.Visible()) {
			words = append(append(words, word...), ' ')
		}
		_, _ = h.Write(words)
	}
	return fmt.Sprintf("%016x", h.Sum64())
}

func (r *Report) applyBaseline(c *config.Config, opts Options) (err error) {
	var known baseline
	switch path := cmp.Or(opts.Baseline, filepath.Join(c.Root, defaultBaseline)); {
	case opts.UpdateBaseline:
		known, err = r.updateBaseline(c, path)
	case exists(path):
		known, err = readBaseline(path)
	case opts.Baseline != "":
		err = fault.At(path, 0, "there is no such baseline", "add --update-baseline to write it")
	}
	if err == nil {
		r.leaveOut(c, known)
	}
	return err
}

func (f Finding) key(c *config.Config) baselineKey {
	return baselineKey{c.Relative(f.Path), f.Rule, f.fingerprint}
}

// leaveOut drops the findings that are known, and uses up their entries.
func (r *Report) leaveOut(c *config.Config, known baseline) {
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool {
		if len(known) == 0 || known[f.key(c)] == 0 {
			return false
		}
		known[f.key(c)]--
		r.Known++
		return true
	})
}

func readBaseline(path string) (baseline, error) {
	data, err := textfile.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return decodeBaseline(path, data)
}

func (r *Report) updateBaseline(c *config.Config, path string) (known baseline, err error) {
	err = atomicfile.Update(path, func(now []byte) ([]byte, error) {
		if known, err = decodeBaseline(path, now); err != nil {
			return nil, err
		}
		r.record(c, known)
		return known.encode()
	})
	return known, err
}

// record replaces the entries of the files that were linted, and keeps the others. Those of a
// review are replaced only by another review.
func (r *Report) record(c *config.Config, known baseline) {
	linted, reviewed := map[string]bool{}, map[string]bool{}
	for _, file := range r.Files {
		linted[c.Relative(file)] = true
	}
	for _, file := range r.reviewed {
		reviewed[c.Relative(file)] = true
	}
	maps.DeleteFunc(known, func(key baselineKey, _ int) bool {
		if isReviewRule(key.Rule) {
			return reviewed[key.Path]
		}
		return linted[key.Path]
	})
	for _, f := range r.Findings {
		known[f.key(c)]++
	}
}

func decodeBaseline(path string, data []byte) (baseline, error) {
	var file baselineFile
	if err := yamlfile.Decode(path, data, "baseline", &file); err != nil {
		return nil, err
	}
	known := baseline{}
	for _, e := range file.Findings {
		known[e.baselineKey] += e.Count
	}
	return known, nil
}

func (b baseline) encode() ([]byte, error) {
	file := baselineFile{Version: 1, Findings: []baselineEntry{}}
	for key, count := range b {
		file.Findings = append(file.Findings, baselineEntry{key, count})
	}
	slices.SortFunc(file.Findings, func(a, b baselineEntry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	data, err := json.MarshalIndent(file, "", "  ")
	return append(data, '\n'), err
}
