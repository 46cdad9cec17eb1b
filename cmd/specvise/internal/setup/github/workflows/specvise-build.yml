# Builds one wave of an approved plan, a job for each ready task, and then starts itself for the next wave:
#   gh workflow run specvise-build.yml --ref BRANCH -f feature=specs/NAME
# How specvise, the toolchain and the agent are installed is in .github/actions/specvise-setup/action.yml.
name: specvise build
run-name: specvise build ${{ inputs.feature }}

on:
  workflow_dispatch:
    inputs:
      feature:
        description: The feature's path, such as specs/link-expiry
        required: true
      max-cost:
        description: Stop once the run's branch has cost this many US dollars (0 leaves it to the config)
        default: "0"
      max-tokens:
        description: Stop once the run's branch has used this many tokens (0 leaves it to the config)
        default: "0"
      retries:
        description: Leave this at 0. It counts the waves in a row that lost a job and made no progress
        default: "0"

concurrency:
  group: specvise-${{ inputs.feature }}

permissions:
  contents: read

# Paths and task ids are anyone's text, so they reach a script only through its environment.
# Checks inherit that, so the names are ones that no test tool reads.
env:
  SPECVISE_RUN_FEATURE: ${{ inputs.feature }}
  SPECVISE_RUN_MAX_COST: ${{ inputs.max-cost }}
  SPECVISE_RUN_MAX_TOKENS: ${{ inputs.max-tokens }}
  GIT_AUTHOR_NAME: github-actions[bot]
  GIT_AUTHOR_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
  GIT_COMMITTER_NAME: github-actions[bot]
  GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
  # This lends git the token of one step, and leaves nothing on the disk for an agent or a check.
  LEND_TOKEN: credential.helper=!f() { echo username=x-access-token; echo "password=$GH_TOKEN"; }; f

defaults:
  run:
    shell: bash

jobs:
  next:
    runs-on: ubuntu-latest
    outputs:
      wave: ${{ steps.next.outputs.wave }}
      branch: ${{ steps.next.outputs.branch }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/specvise-setup
      - id: next
        name: List the ready tasks
        run: |
          wave=$(specvise dispatch next -- "$SPECVISE_RUN_FEATURE" | jq -c '.tasks | to_entries | map({index: .key, task: .value})')
          status=$(specvise status --format json -- "$SPECVISE_RUN_FEATURE")
          echo "wave=$wave" >>"$GITHUB_OUTPUT"
          jq -r '"branch=\(.branch)"' <<<"$status" >>"$GITHUB_OUTPUT"
          specvise status -- "$SPECVISE_RUN_FEATURE"
          if [[ $wave == '[]' ]] && jq -e 'any(.tasks[]; .status != "done" and .status != "skipped")' <<<"$status" >/dev/null; then
            echo "::error::No task is ready. Answer, retry or skip those that are left, and push the run's branch."
            exit 1
          fi

  # These jobs hold the model's key, and no right to push.
  build:
    name: build ${{ matrix.job.task }}
    needs: next
    if: needs.next.outputs.wave != '[]'
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        job: ${{ fromJSON(needs.next.outputs.wave) }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Fetch the work that earlier waves kept
        env:
          GH_TOKEN: ${{ github.token }}
        run: git -c "$LEND_TOKEN" fetch origin '+refs/specvise/*:refs/specvise/*'
      - uses: ./.github/actions/specvise-setup
        with:
          agent: "true"
      - name: Build the task
        env:
          SPECVISE_RUN_TASK: ${{ matrix.job.task }}
          SPECVISE_RUN_RESULT: ${{ runner.temp }}/${{ matrix.job.index }}.json
          # Keep the key that your agent reads. The checks of this job can read it too.
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          CODEX_API_KEY: ${{ secrets.CODEX_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
        run: specvise dispatch build --trust --max-cost "$SPECVISE_RUN_MAX_COST" --max-tokens "$SPECVISE_RUN_MAX_TOKENS" --out "$SPECVISE_RUN_RESULT" -- "$SPECVISE_RUN_FEATURE" "$SPECVISE_RUN_TASK"
      - uses: actions/upload-artifact@v6
        if: always() # a task that did not pass has a result too
        with:
          name: result-${{ matrix.job.index }}
          path: ${{ runner.temp }}/${{ matrix.job.index }}.json
          overwrite: true

  # This job runs the checks again, with neither the model's key nor a right to push.
  land:
    needs: [next, build]
    if: ${{ !cancelled() && needs.next.result == 'success' && needs.next.outputs.wave != '[]' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Fetch the work that earlier waves kept
        env:
          GH_TOKEN: ${{ github.token }}
        run: git -c "$LEND_TOKEN" fetch origin '+refs/specvise/*:refs/specvise/*'
      - uses: ./.github/actions/specvise-setup
      - uses: actions/download-artifact@v7
        with:
          pattern: result-*
          merge-multiple: true
          path: ${{ runner.temp }}/results
      - name: Land the results
        env:
          SPECVISE_RUN_WAVE: ${{ needs.next.outputs.wave }}
          SPECVISE_RUN_BRANCH: ${{ needs.next.outputs.branch }}
        run: |
          out=$RUNNER_TEMP/landed files=() lost=0 code=0
          mkdir "$out"
          for index in $(jq '.[].index' <<<"$SPECVISE_RUN_WAVE"); do
            files+=("$RUNNER_TEMP/results/$index.json")
            [[ -f ${files[-1]} ]] || lost=$((lost + 1))
          done
          kept() { git for-each-ref --format='%(objectname):%(refname)' refs/specvise/ | sort; }
          before=$(kept)

          # GitHub lets no workflow push a change to a workflow, so such a task waits for a person.
          # What did land is pushed even if something else did not. The last job reports the exit status.
          specvise dispatch land --trust --unpushable .github/workflows -- "$SPECVISE_RUN_FEATURE" "${files[@]}" || code=$?
          specvise status -- "$SPECVISE_RUN_FEATURE" | sed 's/^/    /' >>"$GITHUB_STEP_SUMMARY"
          specvise status --format json -- "$SPECVISE_RUN_FEATURE" |
            jq --argjson wave "$SPECVISE_RUN_WAVE" --argjson lost "$lost" --argjson code "$code" '{tasks, $wave, $lost, $code}' >"$out/outcome.json"

          # The refspecs to push: the branch if it has work, the kept work that changed, and that which was dropped.
          {
            git for-each-ref --no-merged HEAD --format='%(objectname):%(refname)' "refs/heads/$SPECVISE_RUN_BRANCH"
            comm -13 <(echo "$before") <(kept)
            comm -23 <(cut -s -d: -f2 <<<"$before" | sort) <(kept | cut -d: -f2 | sort) | sed 's/^/:/'
          } >"$out/refspecs"
          git rev-parse --all --not HEAD --remotes | git pack-objects --quiet --revs --stdout >"$out/objects.pack"
      - uses: actions/upload-artifact@v6
        with:
          name: landed
          path: ${{ runner.temp }}/landed
          overwrite: true

  # This job holds the right to push, and runs nothing of the repository's.
  push:
    needs: [next, land]
    if: ${{ !cancelled() && needs.land.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
      actions: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v7
        with:
          name: landed
          path: ${{ runner.temp }}/landed
      - name: Push the run's branch and the kept work
        env:
          SPECVISE_RUN_BRANCH: ${{ needs.next.outputs.branch }}
        run: |
          # Checks ran in the job that wrote these files, so it does not get to choose the branch.
          git index-pack --stdin <"$RUNNER_TEMP/landed/objects.pack"
          refspecs=()
          while IFS=: read -r commit ref; do
            if [[ $commit =~ ^[0-9a-f]+$ && $ref == "refs/heads/$SPECVISE_RUN_BRANCH" ]]; then
              refspecs+=("$commit:$ref")
            elif [[ $commit =~ ^[0-9a-f]*$ && $ref == refs/specvise/* ]]; then
              refspecs+=("+$commit:$ref")
            else
              echo "::error::The land job asked to push a ref that is not the run's. Look at what the checks do."
              exit 1
            fi
          done <"$RUNNER_TEMP/landed/refspecs"
          if ((${#refspecs[@]} > 0)) && ! git push --atomic origin "${refspecs[@]}"; then
            echo "::error::The push was refused. If the run's branch has moved meanwhile, run the land job again."
            exit 1
          fi
      - name: Start the next wave, or say how the run ended
        env:
          GH_TOKEN: ${{ github.token }}
          RETRIES: ${{ inputs.retries }}
        run: |
          holds() { jq -e "$1" "$RUNNER_TEMP/landed/outcome.json" >/dev/null; }
          fail() { echo "::error::$1"; exit 1; }
          start() {
            gh workflow run "$GITHUB_WORKFLOW" --ref "$GITHUB_REF_NAME" \
              -f "feature=$SPECVISE_RUN_FEATURE" -f "max-cost=$SPECVISE_RUN_MAX_COST" -f "max-tokens=$SPECVISE_RUN_MAX_TOKENS" -f "retries=$1"
          }
          # Progress is a task of this wave that is no longer ready. A bad key or a cap makes none, and so cannot loop.
          if holds 'all(.tasks[]; .status == "done" or .status == "skipped")'; then
            echo "Every task is done or skipped."
          elif holds 'any(.tasks[]; .ready) | not'; then
            fail "No task is ready. Answer, retry or skip those that are left, and push the run's branch."
          elif holds '[.wave[].task] - [.tasks[] | select(.ready).id] != []'; then
            start 0
          elif holds '.lost > 0' && [[ $RETRIES == [01] ]]; then
            start $((RETRIES + 1))
          else
            fail "This wave made no progress, so no other is started. The build and land jobs say why."
          fi
          holds 'all(.tasks[]; .status != "failed")' || fail "A task has failed. Retry or skip it, and push the run's branch."
          holds '.code == 0' || fail "Not all went well in the land job, which says why."
