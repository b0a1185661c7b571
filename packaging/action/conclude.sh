#!/usr/bin/env bash
# Writes the job summary and the annotations, and ends with Reprise's exit code. It runs whatever
# became of the other steps, and passes only on the word of the one that verifies.
# shellcheck source-path=SCRIPTDIR
source "$GITHUB_ACTION_PATH/common.sh"

# GitHub drops a whole summary that is over 1 MiB.
readonly LARGEST_REPORT_BYTES=900000

describe_verdict() {
  if [[ $JUDGED != true ]]; then
    printf '### Reprise gave no verdict (exit %s)\n\nNothing was proven. The log of this job says why.\n' "$exit_code"
  elif (($(wc -c <"$RESULTS/report.md") > LARGEST_REPORT_BYTES)); then
    query text '"### \(.reprise.summary | markdown)\n\nThe details are too long for this page."' "$RESULTS/report.json"
  else
    cat "$RESULTS/report.md"
  fi
}

describe_artifact() {
  if [[ -z $ARTIFACT_URL ]]; then
    echo "The reports could not be uploaded. The log of this job says why."
  elif [[ -d $RESULTS/replayed && $exit_code != 0 ]]; then
    echo "Download [$ARTIFACT]($ARTIFACT_URL) and open \`report.html\`. For the timeline, unpack it in a checkout" \
      "that has the recordings and run \`reprise report.json\`, which runs none of this code."
  else
    echo "Download [$ARTIFACT]($ARTIFACT_URL) and open \`report.html\`."
  fi
}

# Exit codes 1 and 6 mean that nothing worse than a difference occurred, or a broken check. A
# stored baseline, whose report has a command that accepts it, would go on failing after the merge.
is_accepted() {
  [[ $ACCEPT == true && $JUDGED == true && $exit_code == [16] ]] &&
    jq --exit-status '[.. | objects | select(.status == "broken" or
      (.passed == false and (.reprise.commands.accept // "") != ""))] == []' "$RESULTS/report.json" >/dev/null
}

exit_code=${EXIT_CODE:-$INTERNAL_ERROR}
set_output exit-code "$exit_code"

{
  if [[ -n $RESULTS && -f $RESULTS/edits.md ]]; then
    cat "$RESULTS/edits.md"
    echo
  fi
  if is_accepted; then printf '### These differences were accepted\n\n'; fi
  describe_verdict
  if [[ $JUDGED == true ]]; then
    echo
    describe_artifact
  fi
} >>"$GITHUB_STEP_SUMMARY"

if [[ $JUDGED == true && -z $ARTIFACT_URL ]]; then
  annotate warning "The reports could not be uploaded as '$ARTIFACT'. If the workflow has several gates, give each its own 'artifact-name'."
fi
if is_accepted; then exit 0; fi
if [[ $JUDGED == true && $exit_code != 0 ]]; then
  if [[ $MERGE == true ]]; then annotations=merged_failures; else annotations=failures; fi
  query failures "$annotations" "$RESULTS/report.json"
fi
exit "$exit_code"
