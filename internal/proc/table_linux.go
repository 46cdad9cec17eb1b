package proc

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"sync"
)

// boot tells apart start times, which count from the last boot.
var boot = sync.OnceValue(func() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	return strings.TrimSpace(string(id)) + "+"
})

func sameBoot(id ID) bool { return strings.HasPrefix(id.Start, boot()) }

func identify(pid int) ID {
	p, _ := stat(pid)
	return ID{pid, p.Start}
}

func processes() []process {
	entries, _ := os.ReadDir("/proc")
	var all []process
	for _, e := range entries {
		if pid, err := strconv.Atoi(e.Name()); err == nil {
			if p, alive := stat(pid); alive {
				all = append(all, p)
			}
		}
	}
	return all
}

func stat(pid int) (p process, alive bool) {
	data, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	// The fields follow the command's name, which may itself hold spaces and brackets.
	fields := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:]))
	const state, parent, group, start = 0, 1, 2, 19
	if err != nil || len(fields) <= start {
		return process{}, false
	}
	p.ID = ID{pid, boot() + fields[start]}
	p.parent, _ = strconv.Atoi(fields[parent])
	p.group, _ = strconv.Atoi(fields[group])
	return p, fields[state] != "Z"
}

func carries(pid int, marker string) bool {
	environ, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return bytes.Contains(environ, []byte(marker))
}
