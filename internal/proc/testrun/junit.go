package testrun

import (
	"bytes"
	"crypto/rand"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/encoding/charmap"

	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/text/suggest"
)

const (
	junitName     = "the JUnit report"
	junitVariable = "SPECVISE_JUNIT"
	largestJUnit  = 64 << 20
)

// junitFiles are where a command may write JUnit XML.
type junitFiles struct {
	offered string
	isAsked bool // the command names the variable
	// named holds the command's own XML files, and when each was last written before the run.
	named map[string]time.Time
	dir   string
}

func findJUnit(line, dir, reports string) junitFiles {
	j := junitFiles{
		offered: filepath.Join(reports, "specvise-junit-"+rand.Text()+".xml"),
		isAsked: strings.Contains(line, junitVariable), named: map[string]time.Time{}, dir: dir,
	}
	for _, call := range shell.Calls(line) {
		for _, word := range slices.Concat(call.Words, call.Redirects) {
			path := word[strings.LastIndexAny(word, "=:")+1:]
			if !strings.HasSuffix(path, ".xml") {
				continue
			}
			if !filepath.IsAbs(path) {
				path = filepath.Join(dir, call.Dir, path)
			}
			j.named[path] = writtenAt(path)
		}
	}
	return j
}

// writtenAt is zero for anything but a plain file.
func writtenAt(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return time.Time{}
	}
	return info.ModTime()
}

func (j junitFiles) export() string {
	return "export " + junitVariable + "=" + suggest.ShellWord(j.offered) + `; export GOTESTSUM_JUNITFILE="${GOTESTSUM_JUNITFILE:-$` + junitVariable + `}"; `
}

// read returns what the files that this run wrote say, or nil if they would only repeat a known runner.
func (j junitFiles) read(isRepeat bool) *sheet {
	defer func() { _ = os.RemoveAll(j.offered) }()
	if isRepeat {
		return nil
	}
	s := &sheet{Run: Run{Runner: junitName, Expected: j.isAsked}}
	if j.isAsked {
		s.calls++
	}
	j.named[j.offered] = time.Time{}
	if holds(j.dir, "pom.xml") || holds(j.dir, "build.gradle*") { // each run has a clean checkout, so these are its own
		own, _ := doublestar.Glob(os.DirFS(j.dir), "**/{target/*-reports,build/test-results/*}/TEST-*.xml")
		for _, path := range own {
			j.named[filepath.Join(j.dir, path)] = time.Time{}
		}
	}
	for path, before := range j.named {
		if now := writtenAt(path); !now.IsZero() && !now.Equal(before) {
			readJUnit(path, s)
		}
	}
	s.Finished = s.summaries >= max(s.starts, 1)
	return s
}

type junitCase struct {
	Name    string    `xml:"name,attr"`
	Class   string    `xml:"classname,attr"`
	Failure *struct{} `xml:"failure"`
	Error   *struct{} `xml:"error"`
	Skipped *struct{} `xml:"skipped"`
}

// asXML10 matches what only XML 1.1 allows: its version, and references to control characters.
var asXML10 = pattern(`^(<\?xml) version=.1\.1.|&#(?:x0*1?[0-8bcefBCEF]|0*(?:[0-8]|1[124-9]|2\d|3[01]));`)

// readJUnit takes test cases at any depth, since not every runner puts them in a suite. A file that is cut
// short has no closing summary, and XML of another kind is passed over.
func readJUnit(path string, s *sheet) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(io.LimitReader(file, largestJUnit)) // what is cut short has no closing summary
	decoder, isReport := xml.NewDecoder(bytes.NewReader(asXML10().ReplaceAll(text, []byte("$1")))), false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return charmap.ISO8859_1.NewDecoder().Reader(r), nil }
	for {
		token, err := decoder.Token()
		if err != nil {
			if isReport && errors.Is(err, io.EOF) {
				s.summaries++
			}
			return
		}
		element, ok := token.(xml.StartElement)
		switch {
		case !ok:
		case !isReport && !strings.HasPrefix(element.Name.Local, "testsuite"):
			return
		case !isReport:
			isReport = true
			s.starts++
		case element.Name.Local == "testcase":
			var c junitCase
			if decoder.DecodeElement(&c, &element) != nil {
				return
			}
			c.addTo(s)
		}
	}
}

func (c junitCase) addTo(s *sheet) {
	tests := &s.Passed
	switch {
	case c.Skipped != nil:
		tests = &s.Skipped
	case c.Failure != nil, c.Error != nil:
		tests = &s.Failed
	}
	tests.add(strings.TrimPrefix(strings.TrimSpace(c.Class)+"."+strings.TrimSpace(c.Name), "."))
}
