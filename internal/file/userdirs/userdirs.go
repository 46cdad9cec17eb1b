// Package userdirs names the folders that specvise keeps outside any repository.
package userdirs

import (
	"os"
	"path/filepath"
	"strconv"
)

// Config is the user's own config file.
func Config() string { return filepath.Join(dir("XDG_CONFIG_HOME", ".config"), "config.yaml") }

// State holds what this machine has approved, and interviews in progress.
func State() string { return dir("XDG_STATE_HOME", filepath.Join(".local", "state")) }

// Cache holds workspaces, which can always be made again.
func Cache() string { return dir("XDG_CACHE_HOME", ".cache") }

// VariableFor names the environment variable that moves the folder which holds a path, or is "" if none does.
func VariableFor(path string) string {
	isIn := func(folder string) bool {
		rel, err := filepath.Rel(folder, path)
		return err == nil && filepath.IsLocal(rel)
	}
	switch {
	case isIn(State()):
		return "XDG_STATE_HOME"
	case isIn(Cache()):
		return "XDG_CACHE_HOME"
	}
	return ""
}

func dir(variable, underHome string) string {
	if base := os.Getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, "specvise")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		home = filepath.Join(os.TempDir(), "specvise-"+strconv.Itoa(os.Getuid()))
	}
	return filepath.Join(home, underHome, "specvise")
}
