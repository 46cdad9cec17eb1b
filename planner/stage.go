package planner

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

// stage orders the work: what it stands on, behaviour, what hardens that, and what confirms the whole.
type stage int

const (
	scaffolding stage = iota
	schema
	types
	behaviour
	hardening
	journeys
	outcomes
)

func (s stage) isGroundwork() bool { return s < behaviour }

func stageOf(req *spec.Requirement) stage {
	switch {
	case req.Kind == spec.Story:
		return journeys
	case req.Kind == spec.Outcome && req.Change == "":
		return outcomes
	case req.IsAnswer():
		return hardening
	case req.Change == "removed":
		return behaviour
	}
	return groundworkOf(req)
}

func sectionOf(req *spec.Requirement, s stage) string {
	switch {
	case s.isGroundwork():
		return "Groundwork"
	case s == hardening:
		return "Hardening"
	case s == journeys:
		return "User stories"
	case s == outcomes:
		return "Success criteria"
	case req.Section == "" || req.Section == req.Place.Doc.Title:
		return "Requirements"
	}
	return req.Section
}

type groundworkSigns struct {
	scaffolding, migration, storage, database, types, entryPoint *regexp.Regexp
	headings                                                     map[stage]*regexp.Regexp
}

// makes is a verb of making, and the words that may lead up to its object.
const makes = `(?i:add|create|define|introduce|write|new)s? (?i:an? |the |new )*`

var groundwork = sync.OnceValue(func() groundworkSigns {
	return groundworkSigns{
		scaffolding: regexp.MustCompile(`(?i)^(scaffold\b|(set ?up|bootstrap|initiali[sz]e) (\S+ ){0,3}(project|repo|repository|monorepo|module|package|crate)\b|` +
			makes + `(\S+ )?(package|module|crate|skeleton)\b|add \S+ (\S+ ){0,2}(as a |to the )?(dev )?dependenc)`),
		migration: regexp.MustCompile(`(?i)^(the |a )?(db |database |sql )?(schema|migrations?)( \S*\d\S*)?(:| - | to | that | (shall |must )?(add|create|alter|drop))|` +
			`\b` + makes + `(\S+ )?migration\b|^(new|create|alter) table\b`),
		storage:    regexp.MustCompile(`(?i)\b` + makes + `(\S+ ){0,3}(tables?|columns?|index|schema)\b`),
		database:   regexp.MustCompile(`(?i)\b(db|database|sql|sqlite|postgres\w*|mysql|nullable|not null|(primary|foreign) key|pk|fk|index on|[a-z]+(_[a-z]+)+` + "`?" + ` (table|column)|(table|column) ` + "`?" + `[a-z.]+(_[a-z]+)+)\b`),
		types:      regexp.MustCompile("^" + makes + "((`[^`]+`|[A-Z]\\w+) (\\w+ )?(type|struct|interface|enum|model|trait)\\b|(type|struct|interface|enum|model|trait) [`A-Z])"),
		entryPoint: regexp.MustCompile(`(?i)^` + makes + `(\S+ ){0,3}(endpoint|route|(sub)?command|flag|page|screen|job|worker|service)\b`),
		headings: map[stage]*regexp.Regexp{
			scaffolding: regexp.MustCompile(`(?i)^((project|repository|package) (set-?up|structure|skeleton|scaffolding)|scaffolding)\b`),
			schema:      regexp.MustCompile(`(?i)^((database|db) (schema|migrations?)|schema( changes?| migrations?)?)$`),
			types:       regexp.MustCompile(`(?i)\b((data|domain) models?|type definitions)$`),
		},
	}
})

// groundworkOf moves a requirement forward only if it says that it makes something for others to stand on.
// One that merely speaks of a table or a migration stays where its author put it.
func groundworkOf(req *spec.Requirement) stage {
	signs, text := groundwork(), sentence.Plain(req.Text)
	for _, s := range []stage{scaffolding, schema, types} {
		if signs.headings[s].MatchString(req.Title) || signs.headings[s].MatchString(req.Section) {
			return s
		}
	}
	switch {
	case sentence.MainClause(text) != text: // it happens as the product runs
		return behaviour
	case signs.scaffolding.MatchString(text):
		return scaffolding
	case signs.migration.MatchString(text), signs.storage.MatchString(text) && signs.database.MatchString(text), allAre(req.Files, isMigration):
		return schema
	case signs.types.MatchString(text), allAre(req.Files, isInterfaceDefinition):
		return types
	}
	return behaviour
}

func allAre(files []string, is func(string) bool) bool {
	return len(files) > 0 && !slices.ContainsFunc(files, func(file string) bool { return !is(file) })
}

func isMigration(file string) bool {
	return strings.Contains("/"+file, "/migrations/") || strings.HasPrefix(path.Base(file), "schema.")
}

func isInterfaceDefinition(file string) bool {
	return path.Ext(file) == ".proto" || path.Ext(file) == ".graphql" || strings.HasSuffix(file, ".d.ts")
}

// isEntryPoint reports whether a requirement adds the endpoint or command that those after it go on to describe.
func isEntryPoint(req *spec.Requirement) bool {
	return groundwork().entryPoint.MatchString(sentence.Plain(req.Text))
}
