# shellcheck shell=sh
# How Reprise starts. The launcher of the source tree and the command in each package source this.

# A small recording is judged so quickly that the optimising compiler only costs time.
# False where `wc` is not on PATH, since a package must start without it.
is_small_recording() {
  case $1 in
    *.mcap) [ -f "$1" ] && reprise_bytes=$({ wc -c <"$1"; } 2>/dev/null) && [ "$reprise_bytes" -lt 2000000 ] ;;
    *) false ;;
  esac
}

# start_reprise JAVA_HOME JAR JVM_OPTIONS_FILE [ARGUMENT...]
# The JVM replaces the shell, so signals and the exit code need no passing on.
start_reprise() {
  reprise_java_home=$1 reprise_jar=$2 reprise_options=$3
  shift 3

  if [ "${1:-}" = --java-home ]; then
    printf '%s\n' "$reprise_java_home"
    exit
  fi

  reprise_making_caches=false
  if [ "${1:-}" = --make-caches ]; then
    reprise_making_caches=true
  fi

  # In the C locale the JVM could not open a file whose name is not ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
  esac

  reprise_terminal=false
  if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then
    reprise_terminal=true
  fi

  # Options that depend on the moment or on a path go in front, with another `set --`.
  # A command wants a quick start and a young heap that stays in the processor's cache. The window
  # wants short pauses, which the default collector gives. The JVM refuses a second collector.
  case " $* :${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
    *:*-XX:+Use*GC*) set -- -jar "$reprise_jar" "$@" ;;
    " bag "* | " suite "* | " graph "* | " node "* | " ros2 "* | " tolerance "* | " --make-caches "* | *" --verify "*)
      reprise_first=$1
      # Ten times the usual thresholds keep the optimising compiler away from start-up code.
      # A command makes few reflective calls, so generating code for them would be wasted.
      set -- -XX:+UseSerialGC -Xmn16m -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000 \
        -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=400000 \
        -Djdk.reflect.useNativeAccessorOnly=true -jar "$reprise_jar" "$@"
      if is_small_recording "$reprise_first"; then
        set -- -XX:TieredStopAtLevel=1 "$@"
      fi
      ;;
    *) set -- -jar "$reprise_jar" "$@" ;;
  esac
  if [ -r "${reprise_jar%.jar}.aot" ] && [ "$reprise_making_caches" = false ]; then
    set -- "-XX:AOTCache=${reprise_jar%.jar}.aot" "$@"
  fi
  # picocli's classes are too old for the cache. On the boot class path they at least load without
  # being verified, which saves a sixth of a short command.
  set -- "-Xbootclasspath/a:${reprise_jar%/*}/lib/picocli-4.7.7.jar" "$@"
  set -- "-Dreprise.terminal=$reprise_terminal" "$@"
  exec "$reprise_java_home/bin/java" "@$reprise_options" "$@"
}
