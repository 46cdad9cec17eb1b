# `goreleaser release --clean` writes the archives of a tag to dist/. With --snapshot it needs no tag.
version: 2
project_name: specvise

before:
  hooks:
    - npm --prefix editors/vscode ci --prefer-offline
    - npm --prefix editors/vscode run package -- {{ .RawVersion }}

builds:
  - main: ./cmd/specvise
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, docs, examples, {src: editors/vscode/specvise.vsix, strip_parent: true}]

checksum:
  name_template: checksums.txt

# The project names no forge to publish to.
release:
  disable: true
