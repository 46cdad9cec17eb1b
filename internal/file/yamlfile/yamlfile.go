// Package yamlfile reads the YAML that people write: checked by schema, with errors that name the line.
package yamlfile

import (
	"strconv"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/schemas"
)

// version is the newest "version:" of any YAML format that this release reads.
const version = 1

// Read decodes a YAML or JSON file over what is already in out. An empty file changes nothing.
func Read[T any](path, schema string, out *T) error {
	data, err := textfile.ReadBytes(path)
	if err != nil {
		return err
	}
	return Decode(path, data, schema, out)
}

// Decode is Read for content that is already in hand.
func Decode[T any](path string, data []byte, schema string, out *T) error {
	file, err := textfile.Decode(path, data)
	if err != nil {
		return err
	}
	root, err := parse(path, file.Text)
	if err != nil || root == nil {
		return err
	}
	if _, v := lookup(root, "version"); v != nil {
		if n, err := strconv.Atoi(v.Value); err == nil && n > version {
			return fault.Newer(path, n, version)
		}
	}
	if err := straighten(path, root, false); err != nil {
		return err
	}
	w := jsonWriter{path: path}
	if err := w.write(root, 0); err != nil {
		return err
	}
	if err := schemas.Validate(schema, w.out); err != nil {
		return place(path, root, err)
	}
	if err := root.Decode(out); err != nil {
		return syntaxError(path, err)
	}
	return nil
}
