#!/usr/bin/env bash
# Points out the recordings and tolerance files that a pull request touches. That is for a reviewer
# to judge, so it never fails the job; where it cannot tell, it says so.
# shellcheck source-path=SCRIPTDIR
source "$GITHUB_ACTION_PATH/common.sh"

in_checkout() {
  GIT_TERMINAL_PROMPT=0 git -C "$WORKSPACE" "$@" 2>/dev/null
}

has_commit() {
  in_checkout cat-file -e "$1^{commit}"
}

# Every shard finds the same edits, and one warning of each is enough.
is_first_shard() {
  [[ -z $SHARD || $SHARD == 1/* ]]
}

cannot_tell() {
  local message="Reprise cannot tell whether this pull request edits a baseline or a tolerance: $1"
  set_output edited unknown
  as_markdown "$message" >"$RESULTS/edits.md"
  if is_first_shard; then annotate warning "$message"; fi
  exit 0
}

if command -v git >/dev/null; then trust_checkout; fi
checked_out=$(in_checkout rev-parse --verify HEAD) ||
  cannot_tell "the workspace is not in a git checkout. Install git before actions/checkout runs."

# The commit object names its parents even where a shallow checkout hides them.
parents=$(in_checkout cat-file commit HEAD | awk '/^$/ { body = 1 } !body && $1 == "parent" { printf "%s ", $2 }')
read -r first_parent second_parent _ <<<"$parents"

if [[ $second_parent == "$HEAD_SHA" ]]; then
  # GitHub's trial merge. Its first parent is the base branch as merged, which BASE_SHA can lag behind.
  base=$first_parent
  has_commit "$base" || in_checkout fetch --quiet --no-tags --no-recurse-submodules --depth 1 origin "$base" ||
    cannot_tell "the checkout is shallow, and its base could not be fetched. Give actions/checkout 'fetch-depth: 2'."
elif [[ $checked_out == "$HEAD_SHA" ]] || in_checkout merge-base --is-ancestor "$HEAD_SHA" HEAD; then
  base=$(in_checkout merge-base "$BASE_SHA" HEAD) ||
    cannot_tell "the checkout does not reach back to where the branch began. Give actions/checkout 'fetch-depth: 0', or no 'ref'."
else
  cannot_tell "the checkout is not this pull request, so the verdict is not about it either. Use the pull_request event, and give actions/checkout no 'ref'."
fi

set_output base "$base"

in_checkout diff-tree -r --raw -z --no-renames --ignore-submodules=none "$base" HEAD >"$SCRATCH/changes" ||
  cannot_tell "git could not compare it with $base. Give actions/checkout 'fetch-depth: 0'."

# shellcheck disable=SC2016 # The variables are jq's.
query edits 'edits($top; $workspace; $recordings; [$named, $linked])' --raw-input --slurp \
  --arg top "$(real_path "$(in_checkout rev-parse --show-toplevel)")" \
  --arg workspace "$(real_path "$WORKSPACE")" \
  --arg recordings "$(real_path "$RECORDINGS")" \
  --arg named "$(real_path "$(dirname -- "$TOLERANCE")")/${TOLERANCE##*/}" \
  --arg linked "$(real_path "$TOLERANCE")" \
  <"$SCRATCH/changes" >"$SCRATCH/edits.json"

edited=$(query edits 'length > 0' "$SCRATCH/edits.json")
set_output edited "$edited"
if [[ $edited == true ]]; then
  query edits section "$SCRATCH/edits.json" >"$RESULTS/edits.md"
  if is_first_shard; then query edits warnings "$SCRATCH/edits.json"; fi
fi
