// Package spec reads Markdown specs and task lists into one model with source positions.
//
// It understands specvise's own dialect, spec-kit, OpenSpec, Kiro and cc-sdd, superpowers plans
// and free-form Markdown. [Load] reads a whole [Feature] from its folder or any of its files, and
// [Parse] reads one [Document]. Code and comments are never structure, and whatever looked like
// structure but was not read is listed in [Document.Unread].
//
// Changes are made as an [Edit], which leaves every other byte of the file as it was saved.
package spec
