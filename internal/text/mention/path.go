package mention

import (
	"path"
	"strings"

	"example.com/specvise/internal/text/scan"
)

// appendBarePaths adds the paths within text[from:to].
func appendBarePaths(found []Mention, text string, from, to int) []Mention {
	for i := from; i < to; i++ {
		if text[i] != '/' && (text[i] != '.' || !scan.IsLower(scan.At(text, i+1))) {
			continue
		}
		start, end := i, pathEnd(text[:to], i)
		for start > from && inPath(text[start-1]) {
			start--
		}
		i = end
		before := scan.At(text, start-1)
		if strings.IndexByte(":~*}>$\\", before) >= 0 && !isEmphasis(text, start) ||
			scan.At(text, end) == '(' || before == '(' && scan.At(text, start-2) == ']' {
			continue // a URL, a home folder, the tail of a pattern, a call or a link
		}
		word := strings.TrimRight(text[start:end], "._")
		if p := strings.TrimPrefix(word, "./"); looksLikePath(p, false) {
			found = append(found, Mention{Text: p, Start: start, End: start + len(word), IsPath: true})
		}
	}
	return found
}

// isEmphasis tells the stars of **main.go** from that of *.test.go.
func isEmphasis(text string, start int) bool {
	return text[start-1] == '*' && scan.IsAlnum(text[start]) && !strings.HasSuffix(strings.TrimRight(text[max(start-3, 0):start], "*"), "/")
}

// pathEnd passes over the bracketed folders of web frameworks, as in app/(shop)/[id]/page.tsx.
func pathEnd(text string, i int) int {
	const longestBracket = 40
	for i < len(text) {
		if inPath(text[i]) {
			i++
			continue
		}
		if scan.At(text, i-1) != '/' || text[i] != '[' && text[i] != '(' {
			break
		}
		rest := text[i:min(i+longestBracket, len(text))]
		n := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return scan.IsAlnum(byte(r)) && r < 0x80 || strings.ContainsRune("[]()._-", r) }))
		if next := scan.At(text, i+n); next != '/' && !strings.Contains(rest[:n], "].") {
			break
		}
		i += len(strings.TrimRight(rest[:n], ")"))
		if scan.At(text, i) == ')' && scan.At(text, i+1) == '/' {
			i++
		}
	}
	return i
}

// quotedPath takes a code span that is one path, with or without a place in the file after a colon.
func quotedPath(span string) (string, bool) {
	end := pathEnd(span, 0)
	if end < len(span) && (span[end] != ':' || strings.HasPrefix(span[end:], "://")) {
		return "", false
	}
	p := strings.TrimPrefix(span[:end], "./")
	return p, looksLikePath(p, true)
}

func inPath(c byte) bool {
	return scan.IsAlnum(c) || c == '/' || c == '.' || c == '_' || c == '-' || c == '@'
}

const longestPath = 200

func looksLikePath(p string, quoted bool) bool {
	if p == "" || len(p) > longestPath || p[0] == '/' || p[0] == '@' || strings.Contains(strings.ReplaceAll(p, "[...", ""), "..") {
		return false
	}
	if strings.HasSuffix(p, "/") {
		return quoted || strings.Count(p, "/") > 1
	}
	ext := path.Ext(p)
	if ext == p || ext == "" {
		return false
	}
	if !sourceExtensions[ext] {
		// No list has every language. Folders and backticks together leave little doubt, except about an address.
		top, _, _ := strings.Cut(p, "/")
		return quoted && top != p && !strings.Contains(top[1:], ".") && len(ext) <= 7 && strings.Trim(ext, ".abcdefghijklmnopqrstuvwxyz") == "" && ext != "."
	}
	// "Node.js" and "Vue.js" are products.
	return quoted || ext != ".js" || !scan.IsUpper(path.Base(p)[0]) || strings.Count(p, "/") > 1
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
