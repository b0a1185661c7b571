# shellcheck shell=bash
# Lays out an app image: bin/ (the command), app/ (jars), runtime/, share/ and licenses/.

# Nodes run on this runtime too, and must find what they would in a JDK: so all of Java SE, with its
# charsets and locales, the compiler, and the means to debug and profile.
readonly RUNTIME_MODULES=java.se,jdk.compiler,jdk.zipfs,jdk.unsupported,jdk.charsets,jdk.localedata,jdk.net,jdk.httpserver,jdk.management,jdk.jfr,jdk.jdwp.agent

# link_runtime JDK FOLDER
link_runtime() {
  "$1/bin/jlink" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 --add-modules "$RUNTIME_MODULES" \
    --no-header-files --no-man-pages --output "$2"
  # It serves only javac's --release.
  rm -f "$2/lib/ct.sym"
  # One CDS archive, for the usual heap layout; jlink's own option makes four.
  "$2/bin/java" -Xshare:dump >/dev/null
  chmod -R u+w "$2"
}

# The folders in which the libraries keep one platform's native code.
native_folders() {
  case $1 in
    linux-x64) echo 'linux[/-](amd64|x86.64)/|x86_64-linux/' ;;
    linux-arm64) echo 'linux[/-]aarch64/|aarch64-linux/' ;;
    macos-x64) echo '(darwin|mac)/(x86_64/|lib)' ;;
    macos-arm64) echo '(darwin|mac)/(aarch64/|lib)' ;;
    windows-x64) echo 'win(dows|32)?[/-](amd64|x86.64)/|x86_64-windows/' ;;
    windows-arm64) echo 'win(dows|32)?[/-]aarch64/|aarch64-windows/' ;;
  esac
}

# drop_foreign_natives JAR PLATFORM. JavaFX's are at the top of its jars, and all for this platform.
drop_foreign_natives() {
  local foreign
  foreign=$(unzip -Z1 "$1" | awk -v ours="$(native_folders "$2")" \
    '/\/.*\.(so|a|dll|dylib|jnilib)$/ && tolower($0) !~ ours')
  if [[ $foreign ]]; then
    zip -q -d "$1" -@ <<<"$foreign"
  fi
}

# The manifest says which jars are current: Maven leaves those of earlier versions in lib/.
class_path() {
  unzip -p "$1" META-INF/MANIFEST.MF | tr -d '\r' |
    awk '/^[^ ]/ { inside = sub(/^Class-Path:/, " ") } inside { printf "%s", substr($0, 2) }'
}

# add_application ROOT PLATFORM IMAGE
add_application() {
  local built=$1/app/target launch=$1/packaging/launch platform=$2 image=$3 library
  mkdir -p "$image/bin" "$image/app/lib"
  cp "$launch/reprise" "$image/bin"
  if [[ $platform == windows-* ]]; then
    cp "$launch/reprise.cmd" "$image/bin"
  fi
  cp "$launch/start.sh" "$launch"/*.options "$built/reprise.jar" "$image/app"
  for library in $(class_path "$built/reprise.jar"); do
    cp "$built/$library" "$image/app/$library"
    drop_foreign_natives "$image/app/$library" "$platform"
    if [[ $library == lib/reprise-node-api-* ]]; then
      cp "$built/${library%.jar}-sources.jar" "$image/app/lib"
    fi
  done
}

# add_completions COMMAND IMAGE
add_completions() {
  local share=$2/share
  mkdir -p "$share"/{bash-completion/completions,zsh/vendor-completions,fish/vendor_completions.d}
  "$1" completions bash >"$share/bash-completion/completions/reprise"
  "$1" completions zsh >"$share/zsh/vendor-completions/_reprise"
  "$1" completions fish >"$share/fish/vendor_completions.d/reprise.fish"
}

artifact_of() {
  local name=${1##*/}
  echo "${name%%-[0-9]*}"
}

# add_notices ROOT IMAGE. It refuses a library whose licence is not on record.
add_notices() {
  local listed=$1/packaging/third-party licenses=$2/licenses jar artifact notice
  cp "$1/LICENSE" "$2"
  cp -R "$listed" "$licenses"
  cp "$1/LICENSE" "$licenses/Apache-2.0.txt"
  cp "$2/runtime/legal/java.base/LICENSE" "$licenses/GPL-2.0-with-classpath-exception.txt"
  for jar in "$2"/app/lib/*.jar; do
    artifact=$(artifact_of "$jar")
    if [[ $artifact != reprise-* ]] && ! grep -q "^$artifact | " "$listed/libraries.txt"; then
      fail "the licence of ${jar##*/} is not on record. Add a line for $artifact to packaging/third-party/libraries.txt."
    fi
    for notice in $(unzip -Z1 "$jar" | awk 'tolower($0) ~ /(licen[cs]e|notice|about\.html)[^\/]*$/ && !/\.class$/'); do
      mkdir -p "$licenses/$artifact"
      unzip -p "$jar" "$notice" >>"$licenses/$artifact/${notice##*/}"
    done
  done
}

# derive_headless ROOT DESKTOP_IMAGE HEADLESS_IMAGE
derive_headless() {
  local jar artifact
  cp -Rp "$2" "$3"
  for jar in "$3"/app/lib/*.jar; do
    artifact=$(artifact_of "$jar")
    if grep -q "^$artifact | desktop | " "$1/packaging/third-party/libraries.txt"; then
      rm -rf "$jar" "$3/licenses/${artifact:?}"
    fi
  done
  # Without these AWT is headless even where DISPLAY is set, so ImageIO needs no X library.
  rm -f "$3"/runtime/lib/lib{awt_xawt,jawt,splashscreen}.so
}
