package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/proc"
)

// sharedFolders are where programs keep sockets, through which a confined process could have others act for it. Each is replaced by an empty one.
var sharedFolders = []string{"/tmp", "/run", "/var/tmp"}

var underTmp = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s=:'"])((?:/var)?/tmp/[^/\s:'";]+)`) })

// namedIn lists what a command needs of those folders: what its arguments and variables name in /tmp, its programs, and the name servers.
func namedIn(c proc.Command) (paths []string) {
	for _, text := range slices.Concat(c.Args, c.Env) {
		name, value, _ := strings.Cut(text, "=")
		if name == "PATH" {
			paths = append(paths, slices.DeleteFunc(filepath.SplitList(value), func(dir string) bool { return !strings.HasPrefix(dir, "/run/") })...)
		}
		for _, m := range underTmp().FindAllStringSubmatch(text, -1) {
			if !isSocket(strings.Split(value, ",")[0]) {
				paths = append(paths, m[1])
			}
		}
	}
	if servers, err := filepath.EvalSymlinks("/etc/resolv.conf"); err == nil && strings.HasPrefix(servers, "/run/") {
		paths = append(paths, servers)
	}
	return slices.DeleteFunc(paths, isSocket)
}

func isSocket(path string) bool {
	info, err := os.Stat(strings.TrimPrefix(path, "unix://"))
	return err == nil && info.Mode()&fs.ModeSocket != 0
}
