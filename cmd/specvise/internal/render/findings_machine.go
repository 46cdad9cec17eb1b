package render

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

// FindingsJSON prints findings and scores as schemas/lint.json describes them.
func (p *Printer) FindingsJSON(report *lint.Report) error {
	return p.JSON(struct {
		Findings []lint.Finding      `json:"findings"`
		Features []lint.FeatureScore `json:"features"`
		Reviews  []lint.Review       `json:"reviews,omitempty"`
	}{report.Findings, report.Features, report.Reviews})
}

// FindingsGitHub prints the workflow commands that annotate a pull request.
func (p *Printer) FindingsGitHub(findings []lint.Finding) {
	levels := map[rules.Severity]string{rules.Error: "error", rules.Warning: "warning", rules.Info: "notice"}
	for _, f := range findings {
		p.annotation(levels[f.Severity], f.Path, f.Line, f.Column, f.Rule, f.Message+"\nhint: "+f.Hint)
	}
}

func (p *Printer) annotation(level, file string, line, column int, title, text string) {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	place := ""
	if file = filepath.ToSlash(file); file != "" { // past the tenth annotation, the log shows only the text
		place, text = fmt.Sprintf("file=%s,line=%d,col=%d,", property.Replace(file), line, column), fmt.Sprintf("%s:%d: %s", file, line, text)
	}
	p.write("::", level, Safe(" "+place+"title="+property.Replace(title)+"::"+message.Replace(text)), "\n")
}

// FindingsSARIF prints findings as SARIF 2.1.0, for code scanning.
func (p *Printer) FindingsSARIF(findings []lint.Finding, version string) error {
	log, err := sarif.New(sarif.Version210)
	if err != nil {
		return err
	}
	levels := map[rules.Severity]string{rules.Error: "error", rules.Warning: "warning", rules.Info: "note"}
	run := sarif.NewRun(*sarif.NewSimpleTool("specvise")).WithColumnKind("unicodeCodePoints")
	run.Tool.Driver.WithVersion(version)
	for _, r := range rules.All() {
		run.AddRule(r.ID).WithDescription(r.Summary).WithFullDescription(sarif.NewMultiformatMessageString(r.Why)).WithTextHelp(r.Hint)
	}
	for _, f := range findings {
		uri := url.URL{Path: filepath.ToSlash(f.Path)}
		if filepath.IsAbs(f.Path) {
			uri.Scheme = "file"
		}
		where := sarif.NewPhysicalLocation().WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri.String())).
			WithRegion(sarif.NewRegion().WithStartLine(f.Line).WithStartColumn(f.Column))
		run.CreateResultForRule(f.Rule).WithLevel(levels[f.Severity]).WithMessage(sarif.NewTextMessage(f.Message + ". Hint: " + f.Hint)).
			AddLocation(sarif.NewLocationWithPhysicalLocation(where))
	}
	log.AddRun(run)
	var b strings.Builder
	err = log.PrettyWrite(&b)
	p.write(safeJSON(b.String()), "\n")
	return err
}
