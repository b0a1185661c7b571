package dev.reprise.engine.base.debug;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Tells whether gdb or lldb is attached to a process. Only Linux says so. */
public final class NativeDebuggers {
  private static final String TRACER = "TracerPid:";

  private NativeDebuggers() {}

  public static boolean canBeSeen() {
    return !read("self", "status").isEmpty();
  }

  /** Whether one is attached to the process, or to any that it started. */
  public static boolean holdAnyOf(ProcessHandle process) {
    // strace and profilers trace too, and a hang under them is still a hang.
    return Stream.concat(Stream.of(process), process.descendants())
        .map(each -> tracerOf(each.pid()))
        .anyMatch(tracer -> read(tracer, "comm").matches("(?s).*(gdb|lldb).*"));
  }

  public static boolean isTraced(long pid) {
    return !tracerOf(pid).equals("0");
  }

  private static String tracerOf(long pid) {
    return read(String.valueOf(pid), "status")
        .lines()
        .filter(line -> line.startsWith(TRACER))
        .map(line -> line.substring(TRACER.length()).strip())
        .findFirst()
        .orElse("0");
  }

  private static String read(String pid, String file) {
    try {
      return Files.readString(Path.of("/proc", pid, file), ISO_8859_1);
    } catch (IOException gone) {
      return "";
    }
  }
}
