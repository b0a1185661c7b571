# shellcheck shell=bash
# What the packaging scripts share. They keep to bash 3.2, which is macOS's.

fail() {
  echo "Error: $*" >&2
  exit 1
}

require_tools() {
  local tool
  for tool; do
    command -v "$tool" >/dev/null || fail "this needs the program $tool. Install it, and run this again."
  done
}

# OS-ARCH, as in the names of the archives.
this_platform() {
  local system processor
  case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=macos ;;
    MINGW* | MSYS*) system=windows ;;
    *) fail "there are no packages for $(uname -s). Run Reprise from source with ./reprise." ;;
  esac
  case $(uname -m) in
    x86_64) processor=x64 ;;
    aarch64 | arm64) processor=arm64 ;;
    *) fail "there are no packages for $(uname -m). Run Reprise from source with ./reprise." ;;
  esac
  echo "$system-$processor"
}

can_make_deb() {
  [[ $(uname -s) == Linux ]] && command -v dpkg-deb >/dev/null
}

checksums() {
  if [[ $(uname -s) == Darwin ]]; then shasum -a 256 "$@"; else sha256sum "$@"; fi
}

background_jobs=()

in_background() {
  "$@" &
  background_jobs+=($!)
}

# Unlike a bare `wait`, this fails if any of the jobs did.
await_background() {
  local job status=0
  for job in "${background_jobs[@]}"; do
    wait "$job" || status=$?
  done
  background_jobs=()
  return "$status"
}

# expect EXIT_CODE TEXT COMMAND...: the command must end with this code, having printed this text.
expect() {
  local wanted=$1 text=$2 status=0 output
  shift 2
  output=$("$@" 2>&1 </dev/null) || status=$?
  if [[ $status != "$wanted" || $output != *"$text"* || $output == *"WARNING: "* ]]; then
    fail "$*"$'\n'"should exit with $wanted and print '$text', with no warning. It exited with $status and printed:"$'\n'"$output"
  fi
}
