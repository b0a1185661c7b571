#!/usr/bin/env bash
# Runs Reprise, and hands its exit code on once its report has confirmed it.
# shellcheck source-path=SCRIPTDIR
source "$GITHUB_ACTION_PATH/common.sh"
shopt -s nullglob

# ROS 2's setup scripts read unset variables, so they get a shell of their own.
# shellcheck disable=SC2016
readonly SOURCE_AND_RUN='setup=$1 command=("${@:2}"); set --; source "$setup" && exec "${command[@]}"'

add_base() {
  local revision=$BASE
  [[ $revision != true ]] || revision=$PULL_REQUEST_BASE
  [[ -n $revision ]] ||
    fail "$BAD_USAGE" "'base: true' needs a pull request whose base can be fetched. Give actions/checkout 'fetch-depth: 2', or name a revision in 'base'."
  if command -v git >/dev/null; then trust_checkout; fi
  arguments+=("--base=$revision")
}

add_recordings() {
  [[ -z $SETUP || -f $SETUP ]] || fail "$BAD_USAGE" "The file that 'setup' names does not exist. Build the workspace in an earlier step."
  arguments+=("--workspace=$WORKSPACE" "--record-out=$RESULTS/replayed")
  [[ -z $TOLERANCE ]] || arguments+=("--tolerance=$TOLERANCE")
  [[ -z $SHARD ]] || arguments+=("--shard=$SHARD")
  [[ -z $JOBS ]] || arguments+=("--jobs=$JOBS")
  [[ -z $NODE_TIMEOUT ]] || arguments+=("--node-timeout=$NODE_TIMEOUT")
  [[ -z $REPEAT ]] || arguments+=("--repeat=$REPEAT")
  [[ $RECORDED_PARAMETERS != true ]] || arguments+=(--recorded-parameters)
  [[ ${COVERAGE:-} != true ]] || arguments+=("--coverage=$RESULTS/coverage")
  [[ ${BASE:-false} == false ]] || add_base
  [[ -z $BUILD ]] || arguments+=("--build=$BUILD")
  [[ -z $GRAPH ]] || arguments+=("--graph=$GRAPH")
  [[ -z $ROS2 ]] || arguments+=("--ros2=$ROS2")
  arguments+=(-- "$RECORDINGS")
}

# Also takes over the shards' replayed frames, so that a reviewer needs only the merged artifact.
add_shards() {
  local shard found=false
  arguments+=(--merge)
  # A lone artifact is downloaded with no folder of its own.
  for shard in "$SCRATCH/shards/" "$SCRATCH"/shards/*/; do
    [[ -f ${shard}report.json ]] || continue
    found=true
    arguments+=("${shard}report.json")
    [[ ! -d ${shard}replayed ]] || cp -R "${shard}replayed" "$RESULTS/"
    [[ ! -f ${shard}edits.md ]] || cp "${shard}edits.md" "$RESULTS/"
  done
  $found || fail "$BAD_USAGE" "No shard uploaded a report. This job must 'need' the shards' job, and use the same 'artifact-name'."
}

# What nodes print is shown while the runner obeys no command, and they are told neither the word
# that ends this nor where the runner's command files are. One pipe keeps the lines in order.
run_reprise() {
  local resume
  resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$resume"
  set +e
  env -u GITHUB_OUTPUT -u GITHUB_ENV -u GITHUB_PATH -u GITHUB_STATE -u GITHUB_STEP_SUMMARY \
    ${SETUP:+bash -c "$SOURCE_AND_RUN" bash "$SETUP"} "$REPRISE" "${arguments[@]}" </dev/null 2>&1 | tee "$RESULTS/log.txt"
  exit_code=${PIPESTATUS[0]}
  set -e
  printf '\n::%s::\n' "$resume"
}

report_confirms_exit_code() {
  [[ -s $RESULTS/report.md ]] &&
    jq --exit-status --slurp --argjson code "$exit_code" \
      'length == 1 and .[0].reprise.exit_code == $code and .[0].passed == ($code == 0)' \
      "$RESULTS/report.json" >/dev/null 2>&1
}

arguments=(suite "--report=$RESULTS/report.json" "--junit=$RESULTS/junit.xml"
  "--markdown=$RESULTS/report.md" "--html=$RESULTS/report.html")
if [[ $MERGE == true ]]; then add_shards; else add_recordings; fi
run_reprise

if ! report_confirms_exit_code; then
  # Neither a merge nor a reviewer may take these for the result.
  for report in "$RESULTS"/report.* "$RESULTS"/junit.*; do mv "$report" "$report.unconfirmed"; done
  fail "$((exit_code == 0 ? INTERNAL_ERROR : exit_code))" \
    "Reprise ended with exit code $exit_code, and left no report that says the same. Its output is in the job's log, and in the artifact as log.txt."
fi
set_output judged true
set_output exit-code "$exit_code"
