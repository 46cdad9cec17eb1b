- id: specvise
  name: specvise lint
  description: Find vague wording, unanswered risks and broken plans in specs
  entry: specvise lint --force-exclude
  language: golang
  types: [markdown]
  require_serial: true
