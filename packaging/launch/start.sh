# shellcheck shell=sh
# How Reprise starts. The launcher of the source tree and the command in each package source this.

# start_reprise JAVA_HOME JAR OPTIONS_FOLDER [ARGUMENT...]
# The JVM replaces the shell, so signals and the exit code need no passing on.
start_reprise() {
  reprise_java_home=$1 reprise_jar=$2 reprise_options=$3
  shift 3

  if [ "${1:-}" = --java-home ]; then
    printf '%s\n' "$reprise_java_home"
    exit
  fi

  # In the C locale the JVM could not open a file whose name is not ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
  esac

  reprise_terminal=false
  if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then
    reprise_terminal=true
  fi

  # Each `set --` puts options in front.
  if [ -r "${reprise_jar%.jar}.aot" ] && [ "${1:-}" != --make-caches ]; then
    set -- "-XX:AOTCache=${reprise_jar%.jar}.aot" -jar "$reprise_jar" "$@"
  else
    set -- -jar "$reprise_jar" "$@"
  fi
  case "${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
    *-XX:+Use*GC*) ;;
    *) set -- "@$reprise_options/tuning.options" "$@" ;;
  esac
  # picocli's classes are too old for the cache. On the boot class path they at least load without
  # being verified, which saves a sixth of a short command.
  set -- "-Xbootclasspath/a:${reprise_jar%/*}/lib/picocli-4.7.7.jar" "$@"
  exec "$reprise_java_home/bin/java" "@$reprise_options/jvm.options" "-Dreprise.terminal=$reprise_terminal" "$@"
}
