package config

import (
	"slices"
)

// Sandbox says whether agents and commands are confined, and what else they may then write.
type Sandbox struct {
	// Enabled is nil unless it is set. Agents and commands are then only kept out of the checkout.
	Enabled  *bool    `yaml:"enabled"`
	Writable []string `yaml:"writable"`
}

// mergeSandbox lets a repository add to the user's settings, and never switch the sandbox off.
func (c *Config) mergeSandbox(users Sandbox) {
	c.RepositoryWritable = slices.DeleteFunc(slices.Clone(c.Sandbox.Writable), func(path string) bool { return slices.Contains(users.Writable, path) })
	if users.Enabled == nil && c.Sandbox.IsOn() {
		users.Enabled = c.Sandbox.Enabled
	}
	c.Sandbox = Sandbox{users.Enabled, slices.Concat(users.Writable, c.RepositoryWritable)}
}

// Approved returns the config with only those of the repository's writable paths that are in a list.
func (c Config) Approved(writable []string) *Config {
	c.Sandbox.Writable = slices.DeleteFunc(slices.Clone(c.Sandbox.Writable), func(path string) bool {
		return slices.Contains(c.RepositoryWritable, path) && !slices.Contains(writable, path)
	})
	return &c
}

// IsOn reports whether the whole sandbox is asked for.
func (s Sandbox) IsOn() bool { return s.Enabled != nil && *s.Enabled }

// WithSandbox returns the config as a flag has it, which may turn the sandbox on or off.
func (c Config) WithSandbox(on, off bool) *Config {
	if on || off {
		c.Sandbox.Enabled = &on
	}
	return &c
}
