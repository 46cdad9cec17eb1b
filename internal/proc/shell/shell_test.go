package shell_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/specvise/internal/proc/shell"
)

func TestCalls(t *testing.T) {
	for command, want := range map[string]string{
		`go test ./...`:                        `[{["go" "test" "./..."] [] "."}]`,
		`CI=1 grep -q 'a|b; c' "my file.txt"`:  `[{["grep" "-q" "a|b; c" "my file.txt"] [] "."}]`,
		`cd web && npm test`:                   `[{["cd" "web"] [] "."} {["npm" "test"] [] "web"}]`,
		`(cd web; make) && make`:               `[{["cd" "web"] [] "."} {["make"] [] "web"} {["make"] [] "."}]`,
		`wc -l <in.txt 2>&1`:                   `[{["wc" "-l"] ["in.txt"] "."}]`,
		`test "$(cat v.txt)" = 2 # ./comment`:  `[{["test" "$(cat v.txt)" "=" "2"] [] "."} {["cat" "v.txt"] [] "."}]`,
		`echo "never closed`:                   `[]`,
		strings.Repeat("(", 1_000_000) + "pwd": `[]`,
	} {
		var calls []string
		for _, c := range shell.Calls(command) {
			calls = append(calls, fmt.Sprintf("{%q %q %q}", c.Words, c.Redirects, c.Dir))
		}
		if got := fmt.Sprint(calls); got != want {
			t.Errorf("%.60s: got %s, want %s", command, got, want)
		}
	}
}

func TestAlwaysGreen(t *testing.T) {
	const canFail, plain, nested = "can fail", "plain", "nested"
	for command, want := range map[string]string{
		`true`:                               plain,
		`exit`:                               plain,
		`make test; echo ok`:                 plain,
		`make test 2>&1 | tail -n 5`:         plain,
		`./prog | sort -u`:                   plain,
		`(cd web && make) || true`:           plain,
		`make && echo ok || echo failed`:     plain,
		`(go test ./... || true)`:            nested,
		`make test || { echo failed; }`:      nested,
		`make test &`:                        nested,
		`CI=1 true`:                          plain,
		`if make test; then echo ok; fi`:     nested,
		`cd a && make; make test | tee log`:  plain,
		`./prog | sort -c`:                   canFail,
		`./prog | sort -nC`:                  canFail,
		`./prog | sort --check=quiet`:        canFail,
		`./prog | cat - out.txt`:             canFail,
		`make && make test | tee log`:        canFail,
		`echo start & make test`:             canFail,
		`! true`:                             canFail,
		`date -d "$(./prog)"`:                canFail,
		`echo "${TOKEN:?}"`:                  canFail,
		`make test || exit; echo ok`:         canFail,
		`set -o pipefail; make | tee log`:    canFail,
		`if make; then :; else false; fi`:    canFail,
		`grep -q '|| true' Makefile`:         canFail,
		`test -f out || { echo no; false; }`: canFail,
		`# nothing`:                          canFail,
		`echo "never closed`:                 canFail,
	} {
		got := canFail
		if green, ok := shell.AlwaysGreen(command); ok && green.Plain {
			got = plain
		} else if ok {
			got = nested
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}
