package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.ros2.TapDebugging;
import dev.reprise.engine.recording.delivery.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Holds a launch's one token and its clock. One process runs until all its threads are blocked. The
 * next is the one that has had something to do for longest. When none has, the clock jumps to the
 * next timer or message of the bag.
 */
final class Coordinator {
  /** Each process numbers its entities from a multiple of this. */
  private static final int ENTITIES_PER_PROCESS = 1 << 20;

  private static final int MOST_TURNS_AT_ONE_TIME = 200_000;

  /** What a shell or the dynamic loader ends with when a program cannot be started. */
  private static final int CANNOT_START = 127 << 8;

  /** `ros2 launch` has ended, and with it the run. */
  static final class LaunchEnded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final Traffic traffic;
  final Feed feed;

  private final FeedPlan plan;
  private final Arrivals arrivals;
  private final Journal journal;
  private final Skipped skipped;
  private final Duration timeout;
  private final RunControl control;
  private final TapDebugging debugging;
  private final LaunchBreakpoint breakpoint;
  private final Router router;
  private final @Nullable SplittableRandom shuffle;
  private final List<Member> members = new ArrayList<>();
  private final List<Member> ready = new ArrayList<>();
  private final List<Member> everAdmitted = new ArrayList<>();
  private final Member launch;
  private long nowNs;
  private int turnsAtThisTime;
  private Duration silence = Duration.ZERO;

  /**
   * @param seed 0 for the standard order
   */
  Coordinator(
      Member launch,
      Arrivals arrivals,
      FeedPlan plan,
      Journal journal,
      Skipped skipped,
      long seed,
      Duration timeout,
      TapDebugging debugging,
      RunControl control) {
    this.launch = launch;
    this.arrivals = arrivals;
    this.plan = plan;
    this.journal = journal;
    this.skipped = skipped;
    this.timeout = timeout;
    this.control = control;
    this.debugging = debugging;
    breakpoint = new LaunchBreakpoint(control.breakpoint());
    journal.onFire = breakpoint::noteFire;
    shuffle = seed == 0 ? null : new SplittableRandom(seed);
    router = new Router(this::makeReady, plan.bagTypes());
    feed = new Feed(plan, router, journal, control);
    traffic = new Traffic(router, journal, feed, skipped);
    launch.isLaunch = true;
  }

  /** Runs to the end of the bag. The processes are then still there, and at rest. */
  void run() {
    try (feed) {
      advanceTo(plan.originNs());
      admit(launch);
      while (!ready.isEmpty() || moveOn()) {
        control.checkNotCancelled();
        takeNextTurn();
      }
      arrivals.refuseStrays();
      advanceTo(plan.endNs());
      breakpoint.finish();
      for (Member member : List.copyOf(members)) {
        member.link.send(Link.Op.FINISH, nowNs);
        listenTo(member);
        requireAlive(member);
      }
    }
  }

  /** Returns false at the end. Timers that are due go before a message of the same time. */
  private boolean moveOn() {
    long wakeNs = members.stream().mapToLong(member -> member.wakeNs).min().orElseThrow();
    long feedNs = feed.nextNs(nowNs);
    if (Math.min(wakeNs, feedNs) > plan.endNs()) {
      return false;
    }
    advanceTo(Math.min(wakeNs, feedNs));
    if (wakeNs <= feedNs) {
      members.stream().filter(member -> member.wakeNs == wakeNs).forEach(this::makeReady);
    } else {
      turnsAtThisTime = 0;
      feed.deliver(nowNs);
    }
    return true;
  }

  private void advanceTo(long timeNs) {
    turnsAtThisTime = timeNs > nowNs ? 0 : turnsAtThisTime;
    nowNs = Math.max(nowNs, timeNs);
    traffic.advanceTo(nowNs);
  }

  /** Start-up is not shuffled: another order there only moves every timer. */
  private void takeNextTurn() {
    if (ready.isEmpty()) {
      return;
    }
    SplittableRandom random = nowNs < plan.inputStartNs() ? null : shuffle;
    int place = random == null ? 0 : random.nextInt(ready.size() + (feed.canRace(nowNs) ? 1 : 0));
    if (place == ready.size()) {
      feed.deliver(nowNs);
      return;
    }
    Member member = ready.remove(place);
    if (++turnsAtThisTime > MOST_TURNS_AT_ONE_TIME) {
      throw new LaunchFailure(idOf(member), "a cycle of callbacks never lets time advance");
    }
    boolean concernsLaunch = giveToken(member, random == null ? 0 : random.nextLong() | 1);
    if (concernsLaunch) {
      giveToken(launch, 0);
    }
    if (concernsLaunch || member.isLaunch) {
      arrivals.settle(launch, () -> giveToken(launch, 0)).forEach(this::admit);
    }
    requireAlive(member);
  }

  /** For a process whose status the launch does not learn, such as a shell's child. */
  private void requireAlive(Member member) {
    if (member.hasStartedRos && !member.hasShutDown && !members.contains(member)) {
      throw new LaunchFailure(idOf(member), "the process '" + member.name() + "' died");
    }
  }

  private void admit(Member member) {
    if (!member.isLaunch && skipped.includes(member.name(), member.executable)) {
      return;
    }
    if (plan.extendLead(nowNs)) {
      throw new FeedPlan.StartAgain(member.name() + " starts late");
    }
    // Its randomness depends on its name, so that adding another process changes nothing for it.
    long namesakes =
        everAdmitted.stream().filter(other -> other.name().equals(member.name())).count();
    long seed = new SplittableRandom(31L * member.name().hashCode() + namesakes).nextLong();
    member.link.send(
        Link.Op.ADMIT,
        nowNs,
        Math.multiplyExact(everAdmitted.size(), ENTITIES_PER_PROCESS),
        seed,
        timeout.toNanos());
    everAdmitted.add(member);
    members.add(member);
    traffic.nodes.addProcess(member);
    router.add(member);
    makeReady(member);
  }

  private void makeReady(Member member) {
    if (!ready.contains(member)) {
      ready.add(member);
    }
  }

  /** Returns whether the process has printed or ended. */
  private boolean giveToken(Member member, long shuffleSeed) {
    member.link.send(
        Link.Op.TURN,
        nowNs,
        journal.nextSerial(),
        shuffleSeed,
        breakpoint.beginTurn(nowNs) ? 1 : 0);
    return listenTo(member);
  }

  private boolean listenTo(Member member) {
    Runnable whileWaiting = () -> notePatience(member);
    member.link.flush(whileWaiting);
    while (true) {
      silence = Duration.ZERO;
      Link.Packet packet = member.link.receive(whileWaiting);
      if (packet == null) {
        remove(member);
        return true;
      }
      switch (packet.op()) {
        case REST -> {
          member.wakeNs = packet.timeNs();
          return packet.event().detail() != 0;
        }
        case CHILD_ENDED -> childEnded(packet.event());
        default -> {
          traffic.accept(member, packet);
          breakpoint.answer(member, packet, router);
        }
      }
    }
  }

  private void remove(Member member) {
    if (member.isLaunch) {
      throw new LaunchEnded();
    }
    members.remove(member);
    ready.remove(member);
    router.remove(member);
    arrivals.forget(member);
  }

  /**
   * The launch waits for the processes of a launch file on threads of their own. A command that the
   * file itself runs and waits for may fail as it likes.
   */
  private void childEnded(Event ended) {
    long status = ended.value(1);
    Member member =
        everAdmitted.reversed().stream()
            .filter(each -> each.pid == ended.value(0))
            .findFirst()
            .orElse(null);
    if (status != 0 && (member != null || ended.thread() != 0 || status == CANNOT_START)) {
      throw new LaunchFailure(
          member == null ? ended.text(0) : idOf(member),
          "the process '%s' %s"
              .formatted(
                  member == null ? ended.text(0) : member.name(),
                  LaunchFailure.describeWaitStatus(status)));
    }
    if (member != null) {
      member.hasShutDown = true;
    }
  }

  /** Once a process has started ROS, the tap notices a stall sooner, and says more. */
  private void notePatience(Member member) {
    control.checkNotCancelled();
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    if (!member.isLaunch) {
      arrivals.refuseStrays();
    }
    silence = debugging.poll() ? Duration.ZERO : silence.plus(Link.POLL);
    if (silence.compareTo(Arrivals.START_UP.plus(timeout)) > 0) {
      if (TapDebugging.isAttachedToAnyProcess()) {
        silence = Duration.ZERO;
        return;
      }
      throw new LaunchFailure(
          idOf(member),
          "the process '%s' stood still for %d s without waiting on anything that Reprise can follow"
              .formatted(member.name(), silence.toSeconds()));
    }
  }

  /** In a container, the component that ran last. */
  private String idOf(Member member) {
    return traffic.nodes.latestOf(member).id();
  }
}
