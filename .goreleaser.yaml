# `goreleaser release --snapshot --clean` writes the archives to dist/ and publishes nothing.
version: 2
project_name: specvise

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
    files: [LICENSE, README.md, docs/**/*, examples/**/*]

checksum:
  name_template: checksums.txt
