#!/usr/bin/env bash
# Checks the inputs that Reprise itself never sees, and makes the folders for the later steps.
# shellcheck source-path=SCRIPTDIR
source "$GITHUB_ACTION_PATH/common.sh"

for tool in jq curl tar; do
  if ! command -v "$tool" >/dev/null; then
    set_output exit-code "$BAD_USAGE"
    echo "::error title=Reprise::This action needs $tool. Install it on the runner, or in the job's container."
    exit "$BAD_USAGE"
  fi
done

case $MERGE in
  true)
    [[ -z $RECORDINGS$SHARD ]] ||
      fail "$BAD_USAGE" "'merge: true' only joins reports. Remove 'recordings' and 'shard' from this step."
    ;;
  false)
    [[ -n $RECORDINGS ]] ||
      fail "$BAD_USAGE" "The input 'recordings' is empty. Name a recording, or a folder of them."
    ;;
  *) fail "$BAD_USAGE" "The input 'merge' is '$MERGE', and must be true or false." ;;
esac

[[ $ACCEPT != true || $MERGE == true || ${BASE:-false} != false ]] ||
  fail "$BAD_USAGE" "'accept' needs 'base'. A stored baseline is accepted with 'reprise bag accept'."

[[ $ARTIFACT_NAME =~ ^[A-Za-z0-9._-]+$ ]] ||
  fail "$BAD_USAGE" "The input 'artifact-name' is '$ARTIFACT_NAME'. Use only letters, digits, '.', '_' and '-'."
artifact=$ARTIFACT_NAME
if [[ -n $SHARD ]]; then
  [[ $SHARD =~ ^[0-9]+/[0-9]+$ ]] || fail "$BAD_USAGE" "The input 'shard' is '$SHARD', and must be I/N, such as 1/4."
  artifact+=-shard-${SHARD%/*}-of-${SHARD#*/}
fi

# New and outside the checkout, so that no old or committed file can stand in for a report.
scratch=$RUNNER_TEMP/$(cd "$RUNNER_TEMP" && mktemp -d reprise.XXXXXX)
mkdir "$scratch/results"

set_output artifact "$artifact"
set_output scratch "$scratch"
set_output results "$scratch/results"
