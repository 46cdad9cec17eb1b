// Package versioned tells stored JSON that a later release wrote from JSON that is damaged.
package versioned

import (
	"encoding/json"

	"example.com/specvise/internal/fault"
)

// Check refuses an object whose number under key is above the known version. It decodes nothing
// else, since a later format may give any other key another type.
func Check(path string, object []byte, key string, known int) error {
	var fields map[string]json.RawMessage
	var found int
	if json.Unmarshal(object, &fields) == nil && json.Unmarshal(fields[key], &found) == nil && found > known {
		return fault.Newer(path, found, known)
	}
	return nil
}
