package planner

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/specvise/internal/fault"
)

// jsonPlace is a value in a JSON file, which knows where it stands so that an error can say.
type jsonPlace struct {
	path, text string
	offset     int
}

// child returns the value at a key or an index, or else the place itself.
func (p jsonPlace) child(step string) jsonPlace {
	for key, child := range p.children {
		if key == step {
			return child
		}
	}
	return p
}

// children yields the values of an object by key, and those of a list by index. The text must be valid JSON.
func (p jsonPlace) children(yield func(string, jsonPlace) bool) {
	d := json.NewDecoder(strings.NewReader(p.text[p.offset:]))
	opening, _ := d.Token()
	if _, holdsValues := opening.(json.Delim); !holdsValues {
		return
	}
	for i := 0; d.More(); i++ {
		key := strconv.Itoa(i)
		if opening == json.Delim('{') {
			name, _ := d.Token()
			key, _ = name.(string)
		}
		var value json.RawMessage
		if d.Decode(&value) != nil || !yield(key, jsonPlace{p.path, p.text, p.offset + int(d.InputOffset()) - len(value)}) {
			return
		}
	}
}

func (p jsonPlace) isObject() bool { return p.text[p.offset] == '{' }

func (p jsonPlace) line() int { return 1 + strings.Count(p.text[:p.offset], "\n") }

func (p jsonPlace) fail(cause, hint string) error {
	before := p.text[:p.offset]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return fault.At(p.path, p.line(), fmt.Sprintf("%s (column %d)", cause, column), hint)
}

const importable = "name a Task Master tasks.json or a blackbird.plan.json"

// parseJSON returns the place of a file's one object.
func parseJSON(path, text string) (jsonPlace, error) {
	p := jsonPlace{path, text, len(text) - len(strings.TrimLeft(text, " \t\n"))}
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		p.offset = max(int(broken.Offset)-1, 0)
		return p, p.fail("not valid JSON: "+broken.Error(), "correct the JSON there, or "+importable)
	}
	if !p.isObject() {
		return p, p.fail("not a plan that can be imported: it is no JSON object", importable)
	}
	return p, nil
}

// decodeAt reads the value at a place, and words one of the wrong type without Go's names.
func decodeAt[T any](p jsonPlace) (value T, err error) {
	err = json.NewDecoder(strings.NewReader(p.text[p.offset:])).Decode(&value)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return value, err
	}
	what := "this entry"
	if wrong.Field != "" {
		p, what = p.child(wrong.Field), strconv.Quote(wrong.Field)
	}
	wanted := map[reflect.Kind]string{reflect.String: "text in quotes", reflect.Slice: "a list in [ ]"}[wrong.Type.Kind()]
	return value, p.fail(fmt.Sprintf("%s holds a JSON %s", what, wrong.Value), "write "+cmp.Or(wanted, "an object in { }")+" there")
}
