// Package approval records what a person approved, and notices when it has changed.
package approval

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/file/versioned"
	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/schemas"
	"example.com/specvise/spec"
)

const (
	lockName    = "specvise.lock"
	recordName  = "specvise.record"
	lockVersion = 1
)

// Lock is the content of specvise.lock.
type Lock struct {
	Version    int       `json:"version"`
	ApprovedBy string    `json:"approved_by"`
	ApprovedAt time.Time `json:"approved_at"`
	Reviewed   bool      `json:"reviewed"`
	Override   string    `json:"override,omitempty"`

	Granularity  tasksize.Granularity `json:"granularity"`
	Files        map[string]string    `json:"files"`
	Requirements map[string]string    `json:"requirements"`
	Passages     map[string]string    `json:"passages,omitzero"` // nil where the feature is read as the first two releases did
	Constraints  map[string]string    `json:"constraints"`
	Tasks        map[string]string    `json:"tasks"`
	Kept         map[string]string    `json:"kept,omitempty"` // see [Lock.Reformatted]
	Units        [][]string           `json:"units"`
	Done         []string             `json:"done"` // ticked at approval
	Commands     []string             `json:"commands"`
	Config       Settings             `json:"config"`
}

// Settings are the parts of the config that decide what a run executes and exposes.
type Settings struct {
	Keep     []string `json:"keep,omitempty"`
	Setup    []string `json:"setup,omitempty"`
	Build    []string `json:"build,omitempty"`
	Services []string `json:"services,omitempty"`
	Copy     []string `json:"copy,omitempty"`
	Agents   []string `json:"agents,omitempty"`
	Writable []string `json:"writable,omitempty"`
}

// SettingsOf picks them out of a config.
func SettingsOf(c *config.Config) Settings {
	return Settings{Keep: c.Keep, Setup: c.Setup, Build: c.Build, Services: c.Services, Copy: c.Copy, Agents: c.RepositoryAgents, Writable: c.RepositoryWritable}
}

// Commands lists those of the settings that are executed, and as comments the rights that they are given.
func (s Settings) Commands() []string {
	commands := slices.Concat(s.Setup, s.Services, s.Build, s.Keep, s.Agents)
	for _, path := range s.Writable {
		commands = append(commands, "# the sandbox may write "+strconv.Quote(path))
	}
	return commands
}

// Path is where a feature's lock is.
func Path(layout spec.Layout) string { return layout.Beside(lockName) }

// RecordPath is where the record of a feature's finished work is.
func RecordPath(layout spec.Layout) string { return layout.Beside(recordName) }

// New pins a feature, its units and the config. The caller fills in who approved it and how.
func New(f *spec.Feature, c *config.Config, g tasksize.Granularity, units [][]string) *Lock {
	l := &Lock{
		Version: lockVersion, ApprovedAt: time.Now().UTC().Truncate(time.Second), Granularity: g,
		Files: map[string]string{}, Requirements: map[string]string{}, Constraints: map[string]string{}, Tasks: map[string]string{},
		Units: units, Done: []string{}, Commands: commandsOf(f, c), Config: SettingsOf(c),
	}
	for _, doc := range f.Docs {
		l.Files[fileKey(f, doc)] = work.PlaceHash(doc.All())
	}
	for _, req := range f.Requirements {
		l.Requirements[req.ID] = work.PlaceHash(req.Whole)
	}
	if f.IsReadAnew() {
		l.Passages = map[string]string{}
	}
	for _, p := range f.Passages {
		l.Passages[p.ID] = work.PlaceHash(p.Whole)
	}
	for _, s := range f.Constraints {
		l.Constraints[s.ID] = work.PlaceHash(s.Whole)
	}
	for _, t := range f.Tasks {
		l.Tasks[t.ID] = work.TaskHash(f, t)
		if t.Done {
			l.Done = append(l.Done, t.ID)
		}
	}
	return l
}

func fileKey(f *spec.Feature, doc *spec.Document) string {
	dir, _ := filepath.Abs(f.Dir())
	path, _ := filepath.Abs(doc.Path)
	rel, _ := filepath.Rel(dir, path)
	return filepath.ToSlash(rel)
}

// commandsOf lists every command that a run of the feature may execute.
func commandsOf(f *spec.Feature, c *config.Config) []string {
	commands := append([]string{}, SettingsOf(c).Commands()...)
	add := func(b spec.Bullets) {
		commands = append(commands, work.CommandTexts(slices.Concat(b.Checks, b.Keeps))...)
	}
	for _, req := range f.Demands() {
		add(req.Bullets)
		for _, s := range req.Criteria {
			add(s.Bullets)
		}
	}
	for _, s := range f.Constraints {
		add(s.Bullets)
	}
	for _, t := range f.Tasks {
		add(t.Bullets)
	}
	slices.Sort(commands)
	return slices.Compact(commands)
}

// Reading returns a feature as the release that wrote the lock read it, so that an upgrade changes nothing that was approved.
func (l *Lock) Reading(f *spec.Feature) *spec.Feature {
	if l.Passages == nil && f.IsReadAnew() {
		return f.AsFirstRead()
	}
	return f
}

// Plan returns the approved units.
func (l *Lock) Plan(f *spec.Feature) (*work.Plan, error) {
	plan, err := work.NewPlan(f, l.Units, l.Done)
	if err != nil || len(l.Kept) == 0 {
		return plan, err
	}
	for _, u := range plan.Units {
		for i, t := range u.Tasks {
			if u.TaskHashes[i] == l.Tasks[t.ID] {
				u.TaskHashes[i] = cmp.Or(l.Kept[t.ID], u.TaskHashes[i])
			}
		}
		u.Hash = work.Hash(u.TaskHashes...)
	}
	return plan, nil
}

// Bytes is the lock as it is saved.
func (l *Lock) Bytes() []byte {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false) // commands are full of && and >
	e.SetIndent("", "  ")
	_ = e.Encode(l) // strings and a current time always encode
	return b.Bytes()
}

// Read returns a feature's lock, or nil if it has none.
func Read(layout spec.Layout) (*Lock, error) {
	data, err := textfile.ReadBytes(Path(layout))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return Parse(layout, data)
}

// Parse reads the content of a feature's lock.
func Parse(layout spec.Layout, data []byte) (*Lock, error) {
	path := Path(layout)
	file, err := textfile.Decode(path, data)
	if err != nil {
		return nil, err
	}
	data = []byte(file.Text)
	if err := versioned.Check(path, data, "version", lockVersion); err != nil {
		return nil, err
	}
	var l Lock
	if err = json.Unmarshal(data, &l); err == nil {
		err = schemas.Validate("lock", data)
	}
	if err != nil {
		return nil, fault.At(path, 0, "the lock is damaged: "+err.Error(),
			"restore it from git, or run `specvise approve "+suggest.ShellWord(layout.Path)+"`").WithKind(fault.Waiting)
	}
	if err := l.checkRecord(); err != nil {
		return nil, err
	}
	return &l, nil
}
