// Package schemas holds the JSON Schema of every file that specvise reads or writes, and of its
// JSON output. A schema is compiled the first time that it is needed.
//
// A schema goes by the name of its file in this folder, without ".json": "config", "lock" and
// "baseline" for files, "lint", "status" and "report" for commands, "reply-implement" for an agent.
package schemas

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

//go:embed *.json
var files embed.FS

// Source returns the text of a schema. The name is its file's, without ".json".
func Source(name string) ([]byte, error) { return files.ReadFile(name + ".json") }

// Violation is the first way in which a document breaks its schema.
type Violation struct {
	// Path leads from the top of the document to the culprit, by keys and indexes.
	Path    []string
	Message string
	// Known lists the keys that are allowed where the last key of Path is not.
	Known []string
}

func (v *Violation) Error() string {
	if len(v.Path) == 0 {
		return v.Message
	}
	return strings.Join(v.Path, ".") + ": " + v.Message
}

// Validate checks a JSON document against the named schema. A mismatch is a [*Violation].
func Validate(name string, document []byte) error {
	schema, err := compile("embed:///" + name + ".json")
	if err != nil {
		return err
	}
	var value any // the validator takes decoded JSON
	if err := json.Unmarshal(document, &value); err != nil {
		return &Violation{Message: "not valid JSON: " + err.Error()}
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](schema.Validate(value))
	if !failed {
		return nil
	}
	for len(failure.Causes) > 0 {
		failure = slices.MinFunc(failure.Causes, func(a, b *jsonschema.ValidationError) int {
			return strings.Compare(a.InstanceLocation+a.KeywordLocation, b.InstanceLocation+b.KeywordLocation)
		})
	}
	return describe(failure)
}

func describe(failure *jsonschema.ValidationError) *Violation {
	v := &Violation{Message: failure.Message}
	unescape := strings.NewReplacer("~1", "/", "~0", "~", "%2A", "*", "%20", " ")
	for _, step := range strings.Split(failure.InstanceLocation, "/")[1:] {
		v.Path = append(v.Path, unescape.Replace(step))
	}
	holder, unknown := strings.CutSuffix(failure.AbsoluteKeywordLocation, "/additionalProperties")
	if quoted := strings.Split(failure.Message, "'"); unknown && len(quoted) > 2 {
		var keys []string
		for i := 1; i < len(quoted); i += 2 {
			keys = append(keys, quoted[i])
		}
		if schema, err := compile(holder); err == nil {
			v.Path, v.Message = append(v.Path, slices.Min(keys)), "unknown key"
			v.Known = slices.Sorted(maps.Keys(schema.Properties))
		}
	}
	return v
}

var (
	compiling sync.Mutex
	compiler  *jsonschema.Compiler
)

func compile(url string) (*jsonschema.Schema, error) {
	compiling.Lock()
	defer compiling.Unlock()
	if compiler == nil {
		compiler = jsonschema.NewCompiler()
		compiler.LoadURL = func(url string) (io.ReadCloser, error) {
			data, err := files.ReadFile(path.Base(url))
			return io.NopCloser(bytes.NewReader(data)), err
		}
	}
	return compiler.Compile(url)
}
