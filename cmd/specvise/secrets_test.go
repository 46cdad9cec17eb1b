//go:build unix

package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
)

// The ways in which an agent or a check gives away $S. Those that write a file get the work refused.
var (
	printings = []string{
		`echo "it is $S"`, `echo "$S" >&2`, `printf %s "$S"`, `env`, `cat .env`, `echo "$S" | base64`, `echo "x$S" | base64`,
		`printf %s "$S" | head -c 9; sleep 0.05; printf %s "$S" | tail -c +10; echo`, `printf '%0990d%s\n' 0 "$S"`,
	}
	writings = []string{`cp .env .env.example`, `env >dump.txt`, `echo "$S" >>T1.txt`, `touch "$S"`, `printf '\0%s' "$S" >blob.bin`, `echo "$S" >x; git add x; git commit -qm "$S"`}
	replies  = []string{`{"summary": "Used $S", "decisions": ["$S"]}`, `{"questions": ["Is $S right?"]}`, `{"tests": [{"name": "$S", "covers": ["R1"]}]}`}
)

func TestNoSecretIsKept(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1)) //nolint:gosec // It is to be repeatable.
			own, copied, password := fmt.Sprintf("sk_%x", random.Uint64()), fmt.Sprintf("k%x", random.Uint64()), fmt.Sprintf("p%x", random.Uint64())
			shuffled := func(ways []string) string {
				ways = slices.Clone(ways)
				random.Shuffle(len(ways), func(i, j int) { ways[i], ways[j] = ways[j], ways[i] })
				return ". ./.env; for S in $SERVICE_TOKEN $API_KEY $DB_URL; do\n" + strings.Join(ways, "\n") + "\ndone\n"
			}
			reply := "cat >$SPECVISE_REPLY <<END\n" + replies[seed%3] + "\nEND\n"
			fx := newFixture(t, "base64", "find")
			fx.env = append(fx.env, "SERVICE_TOKEN="+own, "DB_URL=postgres://app:"+password+"@db", "NODE_ENV=test", "DB_PASSWORD=postgres")
			testenv.Write(t, fx.dir, ".env", "API_KEY="+copied+"\nMODE=development\n", ".gitignore", ".env\n",
				".specvise.yaml", "copy: [.env]\nkeep: [sh keep.sh]\n", "keep.sh", shuffled(printings)+"test ! -e red\n",
				"agent.sh", "cat >>$WORK/briefs\n"+shuffled(printings)+"echo test postgres development >T1.txt\n"+
					"case $SPECVISE_ATTEMPT in 1) "+shuffled(writings)+";; 2) touch red ;; *) rm -f red\n"+reply+";; esac\n")
			fx.sh("mkdir f; cp " + sharedFile(t, "spec.md") + " " + sharedFile(t, "tasks.md") + " f; git init -q; specvise approve f --yes; git add .; git commit -qm Plan")
			build := `specvise run f --task T1 --agent-cmd "sh agent.sh" --reviews none`
			if seed%2 == 1 {
				build = `specvise dispatch build f T1 --out ../result.json --agent-cmd "sh agent.sh" --reviews none || true; specvise dispatch land f ../result.json`
			}
			kept := fx.sh(build + ` || true; specvise report f --format json; git log --all --patch --text; cat ../briefs $(find .git/specvise ../result.json -type f 2>/dev/null)`)
			for _, value := range []string{own, copied, password} {
				for _, form := range []string{value[:12], value[4:], base64.StdEncoding.EncodeToString([]byte(value[:12]))} {
					if at := strings.Index(kept, form); at >= 0 {
						t.Errorf("%s is kept after %q", value, kept[max(at-200, 0):at])
					}
				}
			}
			for _, want := range []string{"[masked SERVICE_TOKEN]", "[masked API_KEY]", "which is a secret", "NODE_ENV=test", "+test postgres development"} {
				if !strings.Contains(kept, want) {
					t.Errorf("nothing says %q", want)
				}
			}
		})
	}
}
