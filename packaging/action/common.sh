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

# With links followed; empty if there is no such file, which Reprise will then report.
real_path() {
  realpath -- "$1" 2>/dev/null || true
}

# In a container job, the checkout belongs to another user. Older gits read safe.directory from no
# command line, so it goes into a configuration file that only this step has.
trust_checkout() {
  local config=$SCRATCH/config/git/config top folder
  mkdir -p "${config%/*}"
  git config --file "$config" include.path "${GIT_CONFIG_GLOBAL:-${XDG_CONFIG_HOME:-${HOME:-}/.config}/git/config}"
  top=$(real_path "$GITHUB_WORKSPACE")
  git config --file "$config" --add safe.directory "$top"
  # With its `path` input, actions/checkout puts the repository further down.
  folder=$(real_path "$WORKSPACE")
  while [[ $folder == "$top"/* ]]; do
    git config --file "$config" --add safe.directory "$folder"
    folder=${folder%/*}
  done
  export XDG_CONFIG_HOME=$SCRATCH/config
  [[ -z ${GIT_CONFIG_GLOBAL:-} ]] || export GIT_CONFIG_GLOBAL=$config
}
