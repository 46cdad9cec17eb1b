//go:build unix && !linux

package proc

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
)

// sameBoot is true because ps gives start times as dates.
func sameBoot(ID) bool { return true }

func identify(pid int) ID {
	for _, p := range processes() {
		if p.PID == pid {
			return p.ID
		}
	}
	return ID{PID: pid}
}

func processes() []process {
	out, _ := exec.CommandContext(context.Background(), "ps", "-axo", "pid=,ppid=,pgid=,state=,lstart=").Output()
	var all []process
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		if len(fields) < 5 || strings.HasPrefix(fields[3], "Z") {
			continue
		}
		p := process{ID: ID{Start: strings.Join(fields[4:], " ")}}
		p.PID, _ = strconv.Atoi(fields[0])
		p.parent, _ = strconv.Atoi(fields[1])
		p.group, _ = strconv.Atoi(fields[2])
		all = append(all, p)
	}
	return all
}

// carries is false because other systems do not show a process's environment cheaply.
func carries(int, string) bool { return false }
