package planner_test

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/planner"
)

func TestImportSaysWhatIsWrong(t *testing.T) {
	for name, c := range map[string]struct{ json, want string }{
		"null dependency":     {"{\"tasks\": [\n{\"id\": 7, \"title\": \"A\",\n \"dependencies\": [1, null]}]}", ": task 7 depends on null, which is not a task's id"},
		"missing title":       {"{\"x\": {\"tasks\": [\n  {\"id\": 2}]}}", ": task 2 has no title"},
		"blank subtask":       {"{\"tasks\": [{\"id\": 2, \"title\": \"A\", \"subtasks\": [\n{\"id\": 1, \"title\": \" \"}]}]}", ": task 1 of task 2 has no title"},
		"null task":           {"{\"tasks\": [\nnull]}", ": task without an id has no title"},
		"wrong type":          {"{\"tasks\": [\n{\"id\": 1, \"title\": 5}]}", `:2: tasks.title holds a JSON number`},
		"wrong type in a tag": {"{\"v\": 1,\n\"x\": {\"tasks\": [\n{\"id\": 1, \"title\": 5}]}}", `:3: tasks.title holds a JSON number`},
		"tasks is no list":    {`{"tasks": "soon"}`, ":1: tasks holds a JSON string"},
		"trailing comma":      {"{\"tasks\": [\n {\"é\": 1,}]}", ":2: not valid JSON: invalid character '}' looking for beginning of object key string"},
		"cut short":           {"{\n\"tasks\": [", ":2: not valid JSON: unexpected end"},
		"empty":               {"", ":1: not valid JSON: unexpected end"},
		"a list":              {"[]", ":1: the plan holds a JSON array"},
		"blackbird":           {"{\"items\": {\n\"a\": {\"title\": \"A\", \"deps\": [null]}}}", ": task a depends on null"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Write(t, dir, "tasks.json", c.json)
			_, err := planner.Import(planner.Empty(dir), filepath.Join(dir, "tasks.json"), planner.Options{})
			if err == nil || !strings.Contains(err.Error(), "tasks.json"+c.want) || !strings.Contains(err.Error(), "hint: ") {
				t.Errorf("got %v\nwant %s, and a hint", err, c.want)
			}
		})
	}
}
