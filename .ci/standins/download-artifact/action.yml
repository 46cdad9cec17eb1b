name: download-artifact
description: Copies from the run's folder of artifacts
inputs:
  name: {description: As in the real action}
  pattern: {description: As in the real action}
  merge-multiple: {description: As in the real action}
  path: {description: As in the real action}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        PATTERN: ${{ inputs.pattern }}
        MERGE: ${{ inputs.merge-multiple }}
        TO: ${{ inputs.path }}
      run: |
        shopt -s nullglob
        mkdir -p "$TO"
        for artifact in "$SCRATCH"/artifacts/${NAME:-$PATTERN}; do
          [[ -z $NAME && $MERGE != true ]] || artifact+=/.
          cp -R "$artifact" "$TO"
        done
