- id: specvise
  name: specvise lint
  description: Find vague wording, unanswered risks and broken plans in specs
  entry: specvise lint --force-exclude
  language: golang
  types: [markdown]
  require_serial: true
- id: specvise-check
  name: specvise check
  description: Test that every approval is current, and that every finished criterion still holds
  entry: specvise check
  language: golang
  stages: [pre-push]
  pass_filenames: false
  always_run: true
