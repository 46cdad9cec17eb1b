# The one place that says how things are installed for specvise's workflows. Edit its steps.
name: Install specvise, the toolchain and the agent
description: Installs what the workflows specvise-check and specvise-build run
inputs:
  agent:
    description: Whether the job calls an agent
    default: "false"
runs:
  using: composite
  steps:
    - name: Install specvise
      shell: bash
      run: |
        # No registry has specvise, so build the copy that you use, or unpack its release archive:
        #   git clone --depth 1 --branch v1.0.0 https://example.com/specvise "$RUNNER_TEMP/specvise"
        #   GOBIN=$RUNNER_TEMP/bin go -C "$RUNNER_TEMP/specvise" install ./cmd/specvise
        echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
        if ! PATH=$RUNNER_TEMP/bin:$PATH command -v specvise; then
          echo "::error file=.github/actions/specvise-setup/action.yml::specvise is not installed. Say in this file how to install it."
          exit 1
        fi

    - name: Set up bubblewrap, for specvise's sandbox and for Codex's
      if: runner.environment == 'github-hosted' && runner.os == 'Linux' && !env.ACT
      shell: bash
      run: |
        sudo apt-get update -q && sudo apt-get install -qy bubblewrap
        sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0

    - name: Install the project's toolchain
      shell: bash
      run: |
        # Install what your checks need and the runner lacks, or put a step such as actions/setup-node here.
        # The project's own dependencies belong under `setup` in .specvise.yaml.

    - name: Install the agent
      if: inputs.agent == 'true'
      shell: bash
      run: |
        # Install the program that `agent` names in .specvise.yaml:
        #   npm install --global --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code
