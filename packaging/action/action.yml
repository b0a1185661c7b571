name: Reprise
description: Replays recordings against the checked-out code, and fails if it no longer does the same.

inputs:
  recordings:
    description: A recording, or a folder to search for them. Needed unless `merge` is true.
  workspace:
    description: The folder that has graphs/ and nodes/.
    default: .
  tolerance:
    description: The tolerance file for recordings that have no NAME.tolerance.yaml of their own.
  setup:
    description: For delivery logs, the script that sources ROS 2 and the built workspace, such as install/setup.bash.
  base:
    description: If true, plain bags are run at the pull request's base too, and judged against that. Any other value names the revision.
  build:
    description: With `base`, the shell command that builds each revision, such as `colcon build`.
  graph:
    description: With `base`, the graph to run on each plain bag. By default, each graph whose inputs it has.
  ros2:
    description: With `base`, what to run on each plain bag in place of a graph, such as `launch PACKAGE FILE`.
  accept:
    description: With `base` or `merge`, true lets a difference pass. Failed nodes and broken checks still fail.
  shard:
    description: I/N verifies the Ith of N parts of the folder, counting from 1.
  jobs:
    description: How many recordings to verify at once.
  node-timeout:
    description: The seconds after which a node or process that has not returned counts as hung. By default, 10.
  repeat:
    description: How often to replay each recording, to tell a flaky node from a changed one. By default, once.
  recorded-parameters:
    description: If true, ROS 2 processes get their parameter files as recorded, not as they are today.
  coverage:
    description: If true, the nodes' coverage reports go into `coverage` in the results, and a pass names the changed lines that no recording executed.
  merge:
    description: If true, joins the reports that this run's shards uploaded, and verifies nothing.
    default: "false"
  artifact-name:
    description: The artifact's name, to which a shard adds -shard-I-of-N. Each gate of a workflow needs its own.
    default: reprise
  retention-days:
    description: How long the artifact is kept. By default, as the repository's settings say.
  version:
    description: The release of Reprise to install. By default, the one that this action came with.
    default: 0.1.0
  sha256:
    description: The digest that the release archive must have. By default, the one in the release's SHA256SUMS.
  mirror:
    description: A URL with the release's files under vVERSION/. By default, the releases of this action's repository.

outputs:
  exit-code:
    description: Reprise's exit code, which is 0 only for a pass.
    value: ${{ steps.conclude.outputs.exit-code }}
  results:
    description: The folder that was uploaded, with report.json, report.html, report.md and junit.xml.
    value: ${{ steps.prepare.outputs.results }}
  artifact-url:
    description: Where to download the artifact.
    value: ${{ steps.upload.outputs.artifact-url }}
  edited:
    description: Whether the pull request touches a recording or a tolerance file (true, false or unknown). Empty for other events, and when merging.
    value: ${{ steps.edits.outputs.edited }}

# Values reach the scripts only through `env`, so no name or input is ever read as shell.
runs:
  using: composite
  steps:
    - id: prepare
      name: Check the inputs
      shell: bash
      run: '"$GITHUB_ACTION_PATH/prepare.sh"'
      env:
        RECORDINGS: ${{ inputs.recordings }}
        SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
        BASE: ${{ inputs.base }}
        ACCEPT: ${{ inputs.accept }}
        ARTIFACT_NAME: ${{ inputs.artifact-name }}

    - id: install
      name: Install Reprise
      shell: bash
      run: '"$GITHUB_ACTION_PATH/install.sh"'
      env:
        RELEASE: ${{ inputs.version }}
        SHA256: ${{ inputs.sha256 }}
        MIRROR: ${{ inputs.mirror }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        SCRATCH: ${{ steps.prepare.outputs.scratch }}

    # Before any of the pull request's code has run.
    - id: edits
      name: Look for edited baselines and tolerances
      if: inputs.merge != 'true' && github.event.pull_request.head.sha
      shell: bash
      run: '"$GITHUB_ACTION_PATH/edits.sh"'
      env:
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        RECORDINGS: ${{ inputs.recordings }}
        WORKSPACE: ${{ inputs.workspace }}
        TOLERANCE: ${{ inputs.tolerance }}
        SHARD: ${{ inputs.shard }}
        RESULTS: ${{ steps.prepare.outputs.results }}
        SCRATCH: ${{ steps.prepare.outputs.scratch }}

    - name: Download the shards' reports
      if: inputs.merge == 'true'
      uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        pattern: ${{ inputs.artifact-name }}-shard-*
        path: ${{ steps.prepare.outputs.scratch }}/shards

    - id: verify
      name: Verify
      shell: bash
      run: '"$GITHUB_ACTION_PATH/verify.sh"'
      env:
        REPRISE: ${{ steps.install.outputs.command }}
        RECORDINGS: ${{ inputs.recordings }}
        WORKSPACE: ${{ inputs.workspace }}
        TOLERANCE: ${{ inputs.tolerance }}
        SHARD: ${{ inputs.shard }}
        JOBS: ${{ inputs.jobs }}
        NODE_TIMEOUT: ${{ inputs.node-timeout }}
        REPEAT: ${{ inputs.repeat }}
        RECORDED_PARAMETERS: ${{ inputs.recorded-parameters }}
        COVERAGE: ${{ inputs.coverage }}
        SETUP: ${{ inputs.setup }}
        BASE: ${{ inputs.base }}
        PULL_REQUEST_BASE: ${{ steps.edits.outputs.base }}
        BUILD: ${{ inputs.build }}
        GRAPH: ${{ inputs.graph }}
        ROS2: ${{ inputs.ros2 }}
        MERGE: ${{ inputs.merge }}
        RESULTS: ${{ steps.prepare.outputs.results }}
        SCRATCH: ${{ steps.prepare.outputs.scratch }}

    # A full quota says nothing about the code, so it does not change the result.
    - id: upload
      name: Upload the reports and replayed frames
      if: always() && steps.prepare.outputs.results
      continue-on-error: true
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.prepare.outputs.artifact }}
        path: ${{ steps.prepare.outputs.results }}
        retention-days: ${{ inputs.retention-days }}
        include-hidden-files: true

    - id: conclude
      name: Give the verdict
      if: always()
      shell: bash
      run: '"$GITHUB_ACTION_PATH/conclude.sh"'
      env:
        EXIT_CODE: ${{ steps.verify.outputs.exit-code || steps.install.outputs.exit-code || steps.prepare.outputs.exit-code }}
        ACCEPT: ${{ inputs.accept }}
        JUDGED: ${{ steps.verify.outputs.judged }}
        MERGE: ${{ inputs.merge }}
        RESULTS: ${{ steps.prepare.outputs.results }}
        ARTIFACT: ${{ steps.prepare.outputs.artifact }}
        ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
