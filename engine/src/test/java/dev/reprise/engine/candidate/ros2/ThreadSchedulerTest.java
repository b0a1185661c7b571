package dev.reprise.engine.candidate.ros2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.Event;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plain threaded programs under the tap's scheduler: one thread at a time, on a virtual clock. */
class ThreadSchedulerTest {
  private static final long START_NS = 1_000_000_000_000L;
  private static final String NO_NAMESPACES = "allows no namespaces";

  private static String programs;

  @TempDir Path scratch;
  private Duration timeout = Duration.ofSeconds(30);
  private ProcessOptions options = ProcessOptions.DEFAULT;
  private boolean isSandboxed;

  @BeforeAll
  static void compile() throws Exception {
    programs = TapBuild.compile("threaded_programs.cpp", "threaded_programs").toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rates        | 20000 ms: fast; 30000 ms: slow; 40000 ms: fast; 60000 ms: slow; 60000 ms: fast
          contention   | 0 ms: abcabcabc
          queue        | 2000 ms: job 1; 4000 ms: job 2; 9000 ms: idle
          futures      | 2000 ms: not yet; 3000 ms: 42
          initialisers | 3000 ms: 7; 4000 ms: 7
          busy_wait    | 20 ms: done
          descriptors  | 4000 ms: nothing; 5000 ms: readable
          """)
  void everyKindOfWaitTakesVirtualTimeInOneOrder(String program, String expected) throws Exception {
    for (int run = 0; run < 3; run++) {
      assertThat(String.join("; ", run(programs, program))).isEqualTo(expected);
    }
  }

  @Test
  void randomnessAndTheDateRepeat() throws Exception {
    List<String> first = run(programs, "randomness");
    assertThat(first).singleElement().asString().matches("0 ms: [1-9]\\d+ [1-9]\\d+ at 1000");
    assertThat(run(programs, "randomness")).isEqualTo(first);
  }

  @Test
  void pythonRunsUnderItToo() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/python3")), "there is no Python");
    String script = TapBuild.SOURCES.resolve("threaded_program.py").toString();
    List<String> first = run("/usr/bin/python3", script);
    assertThat(first)
        .hasSize(5)
        .startsWith(
            "10000 ms: job",
            "13000 ms: [3, 1, 1]",
            "18000 ms: ['slept', 2]",
            "18000 ms: b'child\\n'");
    assertThat(run("/usr/bin/python3", script)).isEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource({
    "deadlock, NODE_FAILED, thread 2 blocked on a mutex",
    "spin, REFUSED, 'spins on an atomic, in thread 1'",
    "blocking_read, REFUSED, a blocking read in thread 1",
    "barrier, REFUSED, a barrier",
    "kernel_timer, REFUSED, (timerfd) in thread 0"
  })
  void whatCannotBeScheduledIsNamed(String program, ExitCode code, String message) {
    timeout = Duration.ofSeconds(1);
    assertThatThrownBy(() -> run(programs, program))
        .hasMessageContaining(message)
        .matches(failure -> ((RepriseException) failure).exitCode() == code);
  }

  @Test
  void theNetworkAndDevicesAreHiddenUnlessAllowed() throws Exception {
    String network = Files.readSymbolicLink(Path.of("/proc/self/ns/net")).toString();
    List<String> seen = run(programs, "reach");
    assumeTrue(isSandboxed, "this system " + NO_NAMESPACES);
    assertThat(seen).contains("/dev/null", "/dev/urandom").doesNotContain("/dev/tty", network);

    options = new ProcessOptions(false, true, List.of(Path.of("/dev/tty")));
    assertThat(run(programs, "reach")).contains("/dev/tty", network);
  }

  /** Returns what it printed. */
  private List<String> run(String program, String argument) throws Exception {
    Path file = Files.createTempFile(scratch, "script", "");
    try (Script script = new Script(file)) {
      script.add(START_NS, Event.of(Event.Kind.START).withValues(START_NS, START_NS));
      script.add(START_NS + Duration.ofHours(1).toNanos(), Event.of(Event.Kind.END));
    }
    ProcessBuilder command = new ProcessBuilder(program, argument);
    command.environment().put("LD_PRELOAD", TapBuild.library().toString());
    String name =
        String.valueOf(Path.of(argument.endsWith(".py") ? argument : program).getFileName());
    command.environment().put("BEGIN_AT_LOAD", name);
    List<String> printed = new CopyOnWriteArrayList<>();
    FedRun _ =
        FedRun.of(
            command,
            TappedRun.Plan.feed(List.of(file), name, options, LaunchList.EMPTY, scratch, timeout),
            file,
            new RunControl(printed::add, _ -> {}));
    isSandboxed = !printed.removeIf(line -> line.contains(NO_NAMESPACES));
    return printed.stream().map(line -> line.replace("[process] ", "")).toList();
  }
}
