// Package config reads the user's config and the repository's .specvise.yaml over the defaults.
package config

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/internal/file/yamlfile"
	"example.com/specvise/internal/plan/tasksize"
)

// FileName is the repository's config, at its root.
const FileName = ".specvise.yaml"

// Config is every setting. schemas/config.json describes the keys.
type Config struct {
	// Root is the repository's root, or where the config was found if there is no repository.
	Root string `yaml:"-"`
	// Source is the repository's file as it was read.
	Source []byte `yaml:"-"`
	// RepositoryAgents are the agent commands that the repository names, which need approval like any other.
	RepositoryAgents []string `yaml:"-"`
	// RepositoryWritable is what it lets the sandbox write, which needs approval too.
	RepositoryWritable []string `yaml:"-"`

	Include     []string                                 `yaml:"include"`
	Exclude     []string                                 `yaml:"exclude"`
	Keep        []string                                 `yaml:"keep"`
	Setup       []string                                 `yaml:"setup"`
	Build       []string                                 `yaml:"build"`
	Services    []string                                 `yaml:"services"`
	Copy        []string                                 `yaml:"copy"`
	Granularity tasksize.Granularity                     `yaml:"granularity"`
	Limits      map[tasksize.Granularity]tasksize.Limits `yaml:"limits"`
	Run         Run                                      `yaml:"run"`
	Sandbox     Sandbox                                  `yaml:"sandbox"`
	Commit      Commit                                   `yaml:"commit"`
	Lint        Lint                                     `yaml:"lint"`
	Agent       Choice                                   `yaml:"agent"`
	Roles       map[Role]Choice                          `yaml:"roles"`
	Questions   []string                                 `yaml:"questions"`
	Windows     map[string]int                           `yaml:"windows"`
}

// Commit shapes a task's commit.
type Commit struct {
	Subject string `yaml:"subject"` // with {id}, {title} and {feature}
}

// Lint adapts the rules to a team.
type Lint struct {
	FailOn    string            `yaml:"fail_on"`
	Rules     map[string]string `yaml:"rules"`
	Overrides []Override        `yaml:"overrides"`
	Words     []string          `yaml:"words"`
	Glossary  []string          `yaml:"glossary"`
	Packs     []string          `yaml:"packs"`
}

// Override sets severities for the files that match its globs.
type Override struct {
	Paths []string          `yaml:"paths"`
	Rules map[string]string `yaml:"rules"`
}

// Run holds the defaults of the run command's flags.
type Run struct {
	Attempts       int           `yaml:"attempts"`
	AttemptTimeout time.Duration `yaml:"attempt_timeout"`
	CheckTimeout   time.Duration `yaml:"check_timeout"`
	SilenceTimeout time.Duration `yaml:"silence_timeout"`
	Jobs           int           `yaml:"jobs"`
	Reviews        []string      `yaml:"reviews"`
	MaxCost        float64       `yaml:"max_cost"`
	MaxTokens      int           `yaml:"max_tokens"`
}

// Default is the config of a repository that has none.
func Default() *Config {
	return &Config{
		Lint: Lint{FailOn: "error"},
		Run: Run{
			Attempts: 3, Jobs: 1, Reviews: []string{"spec", "final"},
			AttemptTimeout: 35 * time.Minute, CheckTimeout: 10 * time.Minute, SilenceTimeout: 12 * time.Minute,
		},
	}
}

// Load reads the settings that apply in a folder, which need not exist yet.
func Load(dir string) (*Config, error) {
	root := FindRoot(dir)
	data, err := readOptional(filepath.Join(root, FileName))
	if err != nil {
		return nil, err
	}
	return Parse(root, data)
}

// Parse is Load with the content of the repository's file in hand.
func Parse(root string, data []byte) (*Config, error) {
	c := Default()
	c.Root, c.Source = root, data
	users, err := readOptional(userdirs.Config())
	if err == nil {
		err = c.decode(userdirs.Config(), users)
	}
	if err != nil {
		return nil, err
	}
	usersAgent, usersCommands := c.Agent, c.agentCommands()
	usersSandbox := c.Sandbox
	c.Agent, c.Sandbox = Choice{}, Sandbox{}
	if err := c.decode(c.Path(), data); err != nil {
		return nil, err
	}
	c.mergeSandbox(usersSandbox)
	// An agent is chosen as a whole, or one file's name would meet the other's command.
	if !c.Agent.IsSet() {
		c.Agent.Name, c.Agent.Command, c.Agent.Model = usersAgent.Name, usersAgent.Command, cmp.Or(c.Agent.Model, usersAgent.Model)
	}
	c.RepositoryAgents = slices.DeleteFunc(c.agentCommands(), func(command string) bool { return slices.Contains(usersCommands, command) })
	return c, nil
}

func readOptional(path string) ([]byte, error) {
	if _, err := os.Lstat(path); err == nil {
		return textfile.ReadBytes(path)
	}
	return nil, nil
}

func (c *Config) decode(path string, data []byte) error {
	if err := yamlfile.Decode(path, data, "config", c); err != nil {
		return err
	}
	for _, glob := range slices.Concat(c.Include, c.Exclude, c.Copy) {
		if !doublestar.ValidatePattern(glob) {
			return fault.At(path, 0, fmt.Sprintf("%q is not a valid glob", glob), "close its brackets and braces")
		}
	}
	return nil
}

// Window is the context size of the model that implements tasks.
func (c *Config) Window() budget.Window { return c.WindowOf(c.AgentFor("implement")) }

// WindowOf is the context size of an agent's model.
func (c *Config) WindowOf(a Choice) budget.Window { return budget.WindowOf(c.Windows, a.Model, a.Name) }

// Path is where the repository's config is, or would be.
func (c *Config) Path() string { return filepath.Join(c.Root, FileName) }

// Resolve finds a path that the config names.
func (c *Config) Resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Root, path)
}

// LineOf returns the line of the repository's file on which a text first stands, or 0.
func (c *Config) LineOf(text string) int {
	if above, _, found := bytes.Cut(c.Source, []byte(text)); found {
		return 1 + bytes.Count(above, []byte("\n"))
	}
	return 0
}

// Relative spells a path from the root, with slashes, as globs and git expect.
func (c *Config) Relative(path string) string {
	abs, _ := filepath.Abs(path)
	rel, _ := filepath.Rel(c.Root, abs)
	return filepath.ToSlash(cmp.Or(rel, path))
}

// FindRoot returns the enclosing repository, or else the nearest folder with a config, or else the
// folder itself. It may be given a file.
func FindRoot(dir string) string {
	dir, _ = filepath.Abs(dir)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	for _, marker := range []string{".git", FileName} {
		for up, below := dir, ""; up != below; up, below = filepath.Dir(up), up {
			if _, err := os.Lstat(filepath.Join(up, marker)); err == nil {
				return up
			}
		}
	}
	return dir
}

// IsRepository reports whether a root that [FindRoot] gave is that of a git repository.
func IsRepository(root string) bool {
	_, err := os.Lstat(filepath.Join(root, ".git"))
	return err == nil
}
