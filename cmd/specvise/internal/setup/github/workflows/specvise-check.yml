# Lints the specs, and tests that every approval is current and every finished criterion still holds.
# How specvise and the toolchain are installed is in .github/actions/specvise-setup/action.yml.
name: specvise check

on:
  pull_request:
  push:
    branches: [main, master]

# The checks are the pull request's own code, so they get no secret and no right to write.
permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: setup
        uses: ./.github/actions/specvise-setup
      - name: Lint
        run: specvise lint --format github
      - name: Check
        if: ${{ !cancelled() && steps.setup.outcome == 'success' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          # One run of the commands gives both the annotations and the summary.
          result=$RUNNER_TEMP/check.json status=0
          specvise check --trust --base "$BASE" --format json >"$result" || status=$?
          jq -r '
            def data: gsub("%"; "%25") | gsub("\r"; "%0D") | gsub("\n"; "%0A");
            def annotate(file; line): "::error file=\(file | data | gsub(":"; "%3A") | gsub(","; "%2C")),line=\(line)::\(data)";
            .features[] | . as $f
            | (select(.approval != "current") | "\(.path): its approval is \(.approval)" | annotate($f.path; 1)),
              (.criteria[] | select(.result == "broken") | . as $c | "\(.file):\(.line): \(.id) is broken: \(.said)\n\(.reason)" | annotate($c.file; $c.line))
          ' "$result"
          jq -r '
            def cell: .[:200] | gsub("\\s+"; " ") | gsub("(?<mark>[[:punct:]])"; "\\\(.mark)");
            def count(result): [.criteria[] | select(.result == result)] | length;
            "| Feature | Approval | Hold | Broken | Unproved |", "| --- | --- | --- | --- | --- |",
            (.features[] | "| \(.path | cell) | \(.approval) | \(count("holds")) | \(count("broken")) | \(count("unproved")) |"), "",
            ([.features[].criteria[] | select(.result != "holds")] | sort_by(.result)[:500][]
              | "- \(.file | cell):\(.line): \(.id | cell) is \(.result): \(.reason // "" | split("\n")[0] // "" | cell)")
          ' "$result" | tee -a "$GITHUB_STEP_SUMMARY"
          exit "$status"
      - name: Prove the features that have no lock
        if: ${{ !cancelled() && steps.setup.outcome == 'success' && github.event_name == 'pull_request' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          # No agent has a key here, so this finds lost and changed tests, and those that fail without the work.
          git diff --quiet "$BASE"...HEAD -- ':!*.md' && exit
          status=0
          while IFS= read -r -d '' list; do
            [[ -e ${list%tasks.md}specvise.lock ]] ||
              specvise prove --trust --base "$BASE" --format markdown -- "$list" | tee -a "$GITHUB_STEP_SUMMARY" || status=1
          done < <(git diff -z --name-only --diff-filter=d "$BASE"...HEAD -- '*/tasks.md')
          exit "$status"
