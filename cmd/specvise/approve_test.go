//go:build unix

package main

import "testing"

func TestApproveWalksThroughEveryTask(t *testing.T) {
	fx := newFixture(t)
	fx.env = append(fx.env, `EDITOR=sh -c 'sed "s/the first note/a short note/" "$1" >"$1.new" && mv "$1.new" "$1"' -`)
	fx.sh("mkdir f; cp " + sharedFile(t, "spec.md") + " " + sharedFile(t, "tasks.md") + " f")
	term := fx.open("approve f")
	term.on("3 of 3 criteria can be proved")
	term.on("C1 Other programs read the API")
	term.on("$ test -f T1.txt")
	term.on("Is T1 right?", down, enter)
	term.on("T1 Write a short note")
	term.on("> Yes, go on", enter)
	term.on("Is T2 right?", down, down, down, enter)
	term.on("2 of 2")
	term.on("> Yes, and approve the plan", enter)
	term.exits(0)
	fx.sh(`grep -q '"reviewed": true' f/specvise.lock; grep -q 'Covers: R2, R3' f/tasks.md`)
}
