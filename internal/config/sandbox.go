package config

import (
	"slices"
)

// Sandbox says whether agents and commands are confined, and what else they may then write.
type Sandbox struct {
	Enabled  bool     `yaml:"enabled"`
	Writable []string `yaml:"writable"`
}

// mergeSandbox lets a repository add to the user's settings, and never switch the sandbox off.
func (c *Config) mergeSandbox(users Sandbox) {
	c.RepositoryWritable = slices.DeleteFunc(slices.Clone(c.Sandbox.Writable), func(path string) bool { return slices.Contains(users.Writable, path) })
	c.Sandbox = Sandbox{c.Sandbox.Enabled || users.Enabled, slices.Concat(users.Writable, c.RepositoryWritable)}
}

// Approved returns the config with only those of the repository's writable paths that are in a list.
func (c Config) Approved(writable []string) *Config {
	c.Sandbox.Writable = slices.DeleteFunc(slices.Clone(c.Sandbox.Writable), func(path string) bool {
		return slices.Contains(c.RepositoryWritable, path) && !slices.Contains(writable, path)
	})
	return &c
}
