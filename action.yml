name: awstest
description: Builds awstest, and checks the text adventures that awstest.yaml lists
branding:
  icon: compass
  color: green

inputs:
  args:
    description: More arguments for `awstest check`, separated by spaces, such as `--fail-on warning`
    default: ""
  reports:
    description: The folder in which to write the reports
    default: awstest-reports
  working-directory:
    description: The folder that holds awstest.yaml
    default: .

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v7
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false # The cache's key can only come from files in the game's repository.

    - name: Build awstest
      shell: bash
      run: |
        go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/awstest-bin/" ./cmd/awstest
        echo "$RUNNER_TEMP/awstest-bin" >> "$GITHUB_PATH"

    - name: Check the games
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
        REPORTS: ${{ inputs.reports }}
      # ARGS has no quotes, so that it is split into words.
      run: awstest check --reports "$REPORTS" $ARGS
