name: checkout
description: Clones the local bare remote, and gives the job state and caches of its own, as a machine would
inputs:
  fetch-depth: {description: As in the real action, default: "1"}
  persist-credentials: {description: Without them the clone cannot push, default: "true"}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        DEPTH: ${{ inputs.fetch-depth }}
        MAY_PUSH: ${{ inputs.persist-credentials }}
      run: |
        depth=()
        [[ $DEPTH == 0 ]] || depth=(--depth "$DEPTH")
        git init -q
        git remote add origin "file://$SCRATCH/remote.git"
        git fetch -q "${depth[@]}" origin
        case $GITHUB_REF in
        refs/heads/*) git checkout -q -B "${GITHUB_REF#refs/heads/}" "$GITHUB_SHA" ;;
        *) git checkout -q --detach "$GITHUB_SHA" ;;
        esac
        [[ $MAY_PUSH == true ]] || git remote set-url --push origin "$SCRATCH/no-credentials"
        printf '%s\n' "XDG_STATE_HOME=$RUNNER_TEMP/state" "XDG_CACHE_HOME=$RUNNER_TEMP/cache" >>"$GITHUB_ENV"
