package scan

import (
	"path"
	"slices"
	"strings"
)

// Paths finds the files and folders that prose names, backticked or bare.
func Paths(s string) []string {
	var paths []string
	for i := 0; i < len(s); i++ {
		if s[i] != '/' && (s[i] != '.' || !isLower(at(s, i+1))) {
			continue
		}
		start, end := i, run(s, i, inPath)
		for start > 0 && inPath(s[start-1]) {
			start--
		}
		i = end
		if at(s, start-1) == ':' || at(s, start-1) == '~' || at(s, end) == '(' || at(s, start-2) == ']' && at(s, start-1) == '(' {
			continue // a URL, a home folder, a call or a link
		}
		quoted := at(s, start-1) == '`' && (at(s, end) == '`' || at(s, end) == ':')
		p := strings.TrimPrefix(strings.TrimRight(s[start:end], "._"), "./")
		if looksLikePath(p, quoted) && !slices.Contains(paths, p) {
			if paths = append(paths, p); len(paths) == mostPaths {
				break
			}
		}
	}
	return paths
}

// mostPaths bounds the search for repeats; no one statement is about more files.
const mostPaths = 200

// TrimLines drops the ":10-20" that follows a path.
func TrimLines(p string) string {
	if i := strings.IndexByte(p, ':'); i > 0 && isDigit(at(p, i+1)) {
		return p[:i]
	}
	return p
}

func inPath(c byte) bool {
	return isAlnum(c) || c == '/' || c == '.' || c == '_' || c == '-' || c == '@'
}

func looksLikePath(p string, quoted bool) bool {
	if p == "" || len(p) > 200 || p[0] == '/' || p[0] == '@' || strings.Contains(p, "..") {
		return false
	}
	if strings.HasSuffix(p, "/") {
		return quoted || strings.Count(p, "/") > 1
	}
	ext := path.Ext(p)
	if !sourceExtensions[ext] || ext == p {
		return false
	}
	// "Node.js" and "Vue.js" are products.
	return quoted || ext != ".js" || !isUpper(path.Base(p)[0]) || strings.Count(p, "/") > 1
}

var sourceExtensions = func() map[string]bool {
	set := map[string]bool{}
	for ext := range strings.FieldsSeq(`go mod rs py pyi rb js jsx mjs cjs ts tsx mts vue svelte astro java kt kts scala
		cs csproj sln fs c h cc cpp hpp swift php ex exs erl hs lua dart zig sh bash ps1 sql prisma proto graphql tf
		html css scss md mdx rst txt json jsonc yaml yml toml ini cfg conf xml gradle lock csv tmpl svg`) {
		set["."+ext] = true
	}
	return set
}()
