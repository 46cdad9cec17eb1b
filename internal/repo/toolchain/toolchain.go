// Package toolchain is what specvise knows of each language: its files, and the commands that prepare and test a project.
package toolchain

// Language is one row of the table. Its lists are patterns for a file's own name, parted by spaces.
type Language struct {
	Sources       string
	IsInterpreted bool
	Manifests     string // which say how to build it
	Dependencies  string // which pin what it needs
	Generated     string
	Litter        string // files and folders that its tools leave behind, and that nobody commits
	Projects      []Project
	Checkers      []Project // linters and the like, each known by its own settings; Test is the command
}

// Project is a way to know a kind of project by a file at its root and a text in that, and its commands.
type Project struct{ File, Holds, Setup, Test string }

// languages are in the order in which a project is taken for one of theirs.
var languages = []Language{
	{
		Sources: "*.go", Manifests: "go.work", Dependencies: "go.mod go.sum", Generated: "go.sum",
		Projects: []Project{{File: "go.mod", Test: "go test ./..."}},
		Checkers: []Project{{File: ".golangci.*", Test: "golangci-lint run"}},
	},
	{Sources: "*.rs", Projects: []Project{{File: "Cargo.toml", Test: "cargo test"}}, Checkers: []Project{{File: "*clippy.toml", Test: "cargo clippy -- -D warnings"}}},
	{
		Sources: "*.js *.jsx *.mjs *.cjs *.ts *.tsx *.mts *.cts", IsInterpreted: true, Manifests: "package.json tsconfig.json",
		Generated: "*.min.*", Litter: "node_modules .next .turbo .nyc_output .parcel-cache *.tsbuildinfo",
		Projects: []Project{
			{File: "pnpm-lock.yaml", Setup: "pnpm install --frozen-lockfile", Test: "pnpm test"},
			{File: "yarn.lock", Setup: "yarn install --frozen-lockfile", Test: "yarn test"},
			{File: "package-lock.json", Setup: "npm ci", Test: "npm test"},
			{File: "package.json", Holds: `ependencies"`, Setup: "npm install --no-package-lock", Test: "npm test"},
			{File: "package.json", Test: "npm test"},
		},
	},
	{
		Sources: "*.py", IsInterpreted: true, Dependencies: "requirements*", Litter: "__pycache__ *.pyc *.egg-info site-packages .venv .tox .coverage .hypothesis",
		Projects: []Project{
			{File: "uv.lock", Setup: "uv sync", Test: "uv run pytest"},
			{File: "poetry.lock", Setup: "poetry install", Test: "poetry run pytest"},
			{File: "pyproject.toml", Test: "pytest"}, {File: "pytest.ini", Test: "pytest"}, {File: "setup.py", Test: "pytest"},
			{File: "setup.cfg", Test: "pytest"}, {File: "tox.ini", Test: "pytest"},
		},
		Checkers: []Project{
			{File: "*ruff.toml", Test: "ruff check"}, {File: "pyproject.toml", Holds: "[tool.ruff", Test: "ruff check"},
			{File: "mypy.ini", Test: "mypy ."}, {File: "pyproject.toml", Holds: "[tool.mypy", Test: "mypy ."},
		},
	},
	{
		Sources: "*.java *.kt *.scala *.groovy", Manifests: "pom.xml build.gradle build.gradle.kts", Litter: ".gradle *.class",
		Projects: []Project{{File: "pom.xml", Test: "mvn -q test"}, {File: "gradlew", Test: "./gradlew test"}},
	},
	{Sources: "*.rb *.php *.pl *.pm *.lua *.sh", IsInterpreted: true, Manifests: "gemfile composer.json"},
	{ // all the others, and what any project may have
		Sources: "*.pyi *.pyx *.vue *.svelte *.astro *.cs *.fs *.c *.h *.cc *.cpp *.hpp *.m *.swift *.ex *.exs *.erl *.hs *.ml *.clj *.dart *.zig *.r *.jl " +
			"*.bash *.ps1 *.awk *.sql *.proto *.graphql *.prisma *.tf *.html *.css *.scss *.tmpl",
		Manifests: "makefile gnumakefile justfile taskfile.* *.toml *.ini *.cfg *.mk", Dependencies: "*.lock *-lock.*", Generated: "*.lock *-lock.*",
		Litter: ".env .env.local .env.*.local .DS_Store .terraform", Projects: []Project{{File: "Makefile", Holds: "\ntest:", Test: "make test"}},
		Checkers: []Project{
			{File: "Makefile", Holds: "\nlint:", Test: "make lint"}, {File: ".pre-commit-config.yaml", Test: "pre-commit run"},
			{File: ".husky/pre-commit", Test: "env PATH=node_modules/.bin:$PATH sh -e .husky/pre-commit"}, {File: ".githooks/pre-commit", Test: "env .githooks/pre-commit"},
		},
	},
}
