#!/usr/bin/env bash
# Downloads one release's headless archive, checks its digest and unpacks it.
# shellcheck source-path=SCRIPTDIR
source "$GITHUB_ACTION_PATH/common.sh"

lower() {
  tr '[:upper:]' '[:lower:]' <<<"$1"
}

download() {
  local reason
  reason=$(curl --fail --silent --show-error --location --globoff --retry 3 --connect-timeout 30 \
    --speed-limit 1000 --speed-time 60 --output "$1" --url "$releases/v$version/$1" 2>&1) ||
    fail "$INTERNAL_ERROR" "Could not download $1 of release v$version from $origin ($reason). Check the inputs 'version' and 'mirror'."
}

digest_of() {
  if [[ $os == macos ]]; then shasum -a 256; else sha256sum; fi <"$1" | cut -d ' ' -f 1
}

version=${RELEASE#v}
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+(-[A-Za-z0-9.-]+)?$ ]] ||
  fail "$BAD_USAGE" "The input 'version' is '$RELEASE'. Name one release in full, such as 1.2.3, so that the gate cannot change by itself."

os=$(lower "$RUNNER_OS")
arch=$(lower "$RUNNER_ARCH")
[[ $arch == x64 || $arch == arm64 ]] || fail "$BAD_USAGE" "Reprise has no release for $RUNNER_ARCH. Use an X64 or ARM64 runner."
archive=reprise-headless-$version-$os-$arch.tar.gz

if [[ -n $MIRROR ]]; then
  releases=${MIRROR%/}
  origin="the mirror" # Its URL may hold a password, and a summary is kept.
elif [[ -n $ACTION_REPOSITORY ]]; then
  releases=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download
  origin=$ACTION_REPOSITORY
else
  fail "$BAD_USAGE" "This action was used by its path, so it cannot tell where its releases are. Set the input 'mirror'."
fi

cd "$SCRATCH"
download "$archive"
if [[ -n $SHA256 ]]; then
  expected=$(lower "${SHA256#sha256:}")
  authority="the input 'sha256'"
else
  download SHA256SUMS
  expected=$(tr -d '\r' <SHA256SUMS | awk -v name="$archive" '$2 == name || $2 == "*" name { print $1 }')
  authority=SHA256SUMS
fi
actual=$(digest_of "$archive")
[[ $actual == "$expected" ]] ||
  fail "$INTERNAL_ERROR" "$archive from $origin has the SHA-256 digest $actual, but $authority gives ${expected:-none}. It was not unpacked."

mkdir release
if ! tar -xzf "$archive" -C release --strip-components 1 || [[ ! -x release/bin/reprise ]]; then
  fail "$INTERNAL_ERROR" "$archive from $origin is not a release of Reprise: unpacking it gave no bin/reprise."
fi
rm "$archive"

set_output command "$SCRATCH/release/bin/reprise"
echo "Installed Reprise $version (SHA-256 $actual)."
