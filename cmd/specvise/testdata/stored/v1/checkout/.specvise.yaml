version: 1
include: [notes/*.md]
exclude: [notes/old.md]
keep: [test -f .specvise.yaml]
setup: [test -d specs]
copy: [.env]
granularity: coarse
limits:
  coarse: {criteria: 3, files: 9}
run:
  attempts: 2
  attempt_timeout: 20m
  check_timeout: 90s
  silence_timeout: 5m
  jobs: 1
  reviews: [spec]
  max_cost: 12.5
  max_tokens: 9000000
lint:
  fail_on: warning
  rules: {vague/loophole: error}
  overrides:
    - paths: [notes/**]
      rules: {vague/*: info}
  words: [synergistic]
  glossary: [fast lane]
  packs: [team/pack.yaml]
windows: {default: 100000}
questions: [team/questions.yaml]
agent: {command: sh agent.sh, model: small}
roles:
  interview: {name: acp, command: sh adviser.sh}
