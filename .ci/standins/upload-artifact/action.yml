name: upload-artifact
description: Copies a file, or what a folder holds, to the run's folder of artifacts
inputs:
  name: {description: As in the real action}
  path: {description: As in the real action}
  overwrite: {description: Unused}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        FROM: ${{ inputs.path }}
      run: |
        [[ -e $FROM ]] || exit 0
        [[ -f $FROM ]] || FROM+=/.
        mkdir "$SCRATCH/artifacts/$NAME"
        cp -R "$FROM" "$SCRATCH/artifacts/$NAME"
