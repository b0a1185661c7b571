# shellcheck shell=bash
# What every step's script starts with. The scripts keep to bash 3.2, which is what macOS has.
set -euo pipefail

export BAD_USAGE=2 INTERNAL_ERROR=5

set_output() {
  printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"
}

# query MODULE FILTER [ARGUMENT...] runs jq with one of this folder's modules. On Windows, jq ends
# its lines with CRLF.
query() {
  jq -r -L "$GITHUB_ACTION_PATH" "include \"$1\"; $2" "${@:3}" | tr -d '\r'
}

# annotate LEVEL MESSAGE
annotate() {
  # shellcheck disable=SC2016 # The variables are jq's.
  query text '{title: "Reprise", $message} | annotation($level)' -n --arg level "$1" --arg message "$2"
}

as_markdown() {
  # shellcheck disable=SC2016 # The variable is jq's.
  query text '$text | markdown' -n --arg text "$1"
}

# fail EXIT_CODE REASON ends a step that cannot lead to a verdict.
fail() {
  set_output exit-code "$1"
  annotate error "$2"
  as_markdown "$2" >>"$GITHUB_STEP_SUMMARY"
  exit "$1"
}
