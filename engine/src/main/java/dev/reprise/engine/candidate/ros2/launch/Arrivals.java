package dev.reprise.engine.candidate.ros2.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.base.text.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the processes that the launch has started, in the order in which it started them. How long
 * each takes to come up makes no difference, since no time passes until all have joined or ended.
 */
final class Arrivals implements AutoCloseable {
  /** For Python's imports, or a model that loads. */
  static final Duration START_UP = Duration.ofSeconds(60);

  private static final Duration SCAN_INTERVAL = Duration.ofMillis(5);

  /** One look at the launch's descendants. */
  private static final class Scan {
    final List<Member> joined = new ArrayList<>();
    boolean hasNewlyEnded;
    long busyPid = -1;
    boolean isBusyComputing;
  }

  private final ServerSocketChannel server;
  private final Duration timeout;
  private final RunControl control;
  private final List<Link> links = new ArrayList<>();
  private final Map<Long, Member> waiting = new LinkedHashMap<>();
  private final Set<Long> admitted = new HashSet<>();
  private final Set<Long> ended = new HashSet<>();

  Arrivals(Path socket, Duration timeout, RunControl control) throws IOException {
    this.timeout = timeout;
    this.control = control;
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    server.bind(UnixDomainSocketAddress.of(socket), 1024).configureBlocking(false);
  }

  /** Null if it ends without joining. */
  @Nullable Member awaitLaunch(Process launch) {
    for (Duration waited = Duration.ZERO; waiting.isEmpty(); waited = waited.plus(SCAN_INTERVAL)) {
      if (!launch.isAlive() || waited.compareTo(START_UP) > 0) {
        return null;
      }
      pause();
      accept();
    }
    return waiting.remove(waiting.keySet().iterator().next());
  }

  /**
   * Waits until every process has joined or ended, or only waits for such children, as a shell
   * does.
   *
   * @param launchTurn lets the launch read output and reap children
   * @return those that have newly joined
   */
  List<Member> settle(Member launch, Runnable launchTurn) {
    Duration waited = Duration.ZERO;
    Duration idle = Duration.ZERO;
    while (true) {
      accept();
      Scan scan = new Scan();
      childrenOf(launch.pid).forEach(child -> visit(child, scan));
      if (scan.busyPid < 0 && !scan.hasNewlyEnded) {
        scan.joined.forEach(member -> admitted.add(requireNonNull(waiting.remove(member.pid)).pid));
        return scan.joined;
      }
      if (scan.busyPid >= 0) {
        pause();
        waited = waited.plus(SCAN_INTERVAL);
        idle = scan.isBusyComputing ? Duration.ZERO : idle.plus(SCAN_INTERVAL);
        if (idle.compareTo(timeout) > 0 || waited.compareTo(START_UP.plus(timeout)) > 0) {
          throw neverJoins(scan.busyPid);
        }
      }
      launchTurn.run();
    }
  }

  /** For a member whose process has ended. */
  void forget(Member member) {
    admitted.remove(member.pid);
  }

  /** Call it only while the launch has no new child. */
  void refuseStrays() {
    accept();
    for (Member stray : waiting.values()) {
      throw RepriseException.refused(
          "the ROS 2 process '%s' was started by a node or in the background, so it has no place in the launch's order. Start it from the launch file, or leave out what starts it with --skip"
              .formatted(stray.executable));
    }
  }

  @Override
  public void close() throws IOException {
    try (server) {
      for (Link link : links) {
        link.close();
      }
    }
  }

  private void visit(long pid, Scan scan) {
    Member joined = waiting.get(pid);
    if (joined != null) {
      scan.joined.add(joined);
    }
    if (joined != null || admitted.contains(pid)) {
      return;
    }
    String stat = read(folderOf(pid).resolve("stat"));
    char state = stat.isEmpty() ? 'R' : stat.charAt(stat.lastIndexOf(')') + 2);
    // A process can be reaped only once all its threads have gone.
    if (state == 'Z' && threadsOf(pid).size() == 1) {
      scan.hasNewlyEnded |= ended.add(pid);
      return;
    }
    List<Long> children = childrenOf(pid);
    children.forEach(child -> visit(child, scan));
    if (state != 'S' || ended.containsAll(children)) {
      scan.isBusyComputing |= state != 'S';
      scan.busyPid = pid;
    }
  }

  private void accept() {
    try {
      for (SocketChannel channel = server.accept(); channel != null; channel = server.accept()) {
        links.add(new Link(channel));
        Link.Packet join = links.getLast().receive(control::checkNotCancelled);
        if (join != null) {
          Member member = new Member(links.getLast(), join.event());
          waiting.put(member.pid, member);
        }
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("connect to a launched process", failure);
    }
  }

  private void pause() {
    LockSupport.parkNanos(SCAN_INTERVAL.toNanos());
    control.checkNotCancelled();
  }

  private static RepriseException neverJoins(long pid) {
    List<String> words = List.of(read(folderOf(pid).resolve("cmdline")).split("\0", 0));
    return RepriseException.refused(
        "the launch starts `%s`, which neither ends nor starts ROS 2, so it cannot run on the launch's clock. Leave it out with --skip and the name of its executable, or give it longer with --node-timeout"
            .formatted(Shell.command(Secrets.maskWords(words))));
  }

  /** Linux lists each thread's children in the order of their making. */
  private static List<Long> childrenOf(long pid) {
    return threadsOf(pid).stream()
        .flatMap(thread -> Arrays.stream(read(thread.resolve("children")).split(" ", 0)))
        .filter(child -> !child.isBlank())
        .map(Long::valueOf)
        .toList();
  }

  private static List<Path> threadsOf(long pid) {
    try (Stream<Path> threads = Files.list(folderOf(pid).resolve("task"))) {
      return threads.toList();
    } catch (IOException | UncheckedIOException gone) {
      return List.of();
    }
  }

  private static Path folderOf(long pid) {
    return Path.of("/proc", String.valueOf(pid));
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException gone) {
      return "";
    }
  }
}
