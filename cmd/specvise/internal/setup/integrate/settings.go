package integrate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"example.com/specvise/internal/fault"
)

// addHooks returns the agent's settings with the hooks that they lack.
func (a agent) addHooks(now []byte) ([]byte, error) {
	text, hasMark := strings.CutPrefix(string(now), byteOrderMark)
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	s := settings{path: a.settings, text: text}
	if a.version != "" {
		if err := s.setDefault("version", a.version); err != nil {
			return nil, err
		}
	}
	for _, entry := range a.hooks {
		if err := s.add(entry); err != nil {
			return nil, err
		}
	}
	if hasMark {
		return []byte(byteOrderMark + s.text), nil
	}
	return []byte(s.text), nil
}

const byteOrderMark = "\ufeff"

// settings is a JSON file, which may have comments. It is edited by inserting text, so that the
// order, spelling and comments of all that was there stay as they are.
type settings struct{ path, text string }

func (s *settings) parse() (hujson.Value, error) {
	root, err := hujson.Parse([]byte(s.text))
	if err != nil {
		return root, fault.At(s.path, 0, "not valid JSON: "+strings.TrimPrefix(err.Error(), "hujson: "), "correct it and run the command again")
	}
	return root, s.expect(root, '{', "the file")
}

func (s *settings) expect(v hujson.Value, kind hujson.Kind, name string) error {
	if v.Value.Kind() == kind {
		return nil
	}
	shape := map[hujson.Kind]string{'{': "an object", '[': "a list"}[kind]
	return fault.At(s.path, 1+strings.Count(s.text[:v.StartOffset], "\n"), name+" is not "+shape+", so the hook has no place in it",
		"make it "+shape+" or remove it, and run the command again")
}

// member finds a key of an object. Of two with one name the last counts, as it does for the agents.
func member(object hujson.Value, key string) (hujson.Value, bool) {
	for _, m := range slices.Backward(object.Value.(*hujson.Object).Members) {
		if m.Name.Value.(hujson.Literal).String() == key {
			return m.Value, true
		}
	}
	return hujson.Value{}, false
}

func (s *settings) setDefault(key, value string) error {
	root, err := s.parse()
	if err != nil {
		return err
	}
	if _, ok := member(root, key); ok {
		return nil
	}
	return s.insert(root, 0, fmt.Sprintf("%q: ", key), value)
}

// add appends an entry to its list, and makes the list and the objects around it where they are missing.
func (s *settings) add(entry hookEntry) error {
	at, err := s.parse()
	if err != nil {
		return err
	}
	for depth, key := range entry.list {
		next, ok := member(at, key)
		if !ok {
			value := "[" + entry.json + "]"
			for _, inner := range slices.Backward(entry.list[depth+1:]) {
				value = fmt.Sprintf("{%q:%s}", inner, value)
			}
			return s.insert(at, depth, fmt.Sprintf("%q: ", key), value)
		}
		kind := hujson.Kind('{')
		if depth == len(entry.list)-1 {
			kind = '['
		}
		if err := s.expect(next, kind, fmt.Sprintf("%q", key)); err != nil {
			return err
		}
		at = next
	}
	for v := range at.All() {
		if text, ok := v.Value.(hujson.Literal); ok && strings.Contains(text.String(), entry.mark) {
			return nil
		}
	}
	return s.insert(at, len(entry.list), "", entry.json)
}

// insert puts a value last in an object or a list, in the file's own indentation and line ends.
func (s *settings) insert(container hujson.Value, depth int, label, value string) error {
	unit, closing := s.indentation(), container.EndOffset-1
	outer := strings.Repeat(unit, depth)
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(value), outer+unit, unit); err != nil {
		return err
	}
	added := "\n" + outer + unit + label + indented.String() + "\n" + outer
	if strings.Contains(s.text, "\r\n") {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	head := strings.TrimRight(s.text[:closing], " \t\r\n")
	// The parser gives the last value an AfterExtra only if a comma follows it.
	if last := lastIn(container); last != nil && last.AfterExtra == nil {
		head = head[:last.EndOffset] + "," + head[last.EndOffset:]
	}
	s.text = head + added + s.text[closing:]
	return nil
}

func lastIn(container hujson.Value) *hujson.Value {
	if object, ok := container.Value.(*hujson.Object); ok && len(object.Members) > 0 {
		return &object.Members[len(object.Members)-1].Value
	}
	if list, ok := container.Value.(*hujson.Array); ok && len(list.Elements) > 0 {
		return &list.Elements[len(list.Elements)-1]
	}
	return nil
}

// indentation is that of the first indented key.
func (s *settings) indentation() string {
	for line := range strings.Lines(s.text) {
		if rest := strings.TrimLeft(line, " \t"); rest != line && strings.HasPrefix(rest, `"`) {
			return strings.TrimSuffix(line, rest)
		}
	}
	return "  "
}
