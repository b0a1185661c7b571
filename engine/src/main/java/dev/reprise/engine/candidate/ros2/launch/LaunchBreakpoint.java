package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.recording.delivery.Event;
import org.jspecify.annotations.Nullable;

/**
 * Picks out the fire to debug. From the breakpoint's time on, a process that reports anything which
 * can begin a fire waits for an answer, which says whether to stop.
 */
final class LaunchBreakpoint {
  /** As the tap's debugger.hpp numbers them. */
  private enum Stop {
    NONE(0),
    CALLBACK(1),
    PUBLISH(2);

    final int code;

    Stop(int code) {
      this.code = code;
    }
  }

  private final Breakpoint.@Nullable AtTime at;
  private int fires;
  private @Nullable LaunchedNode due;
  private boolean isAsking;

  LaunchBreakpoint(@Nullable Breakpoint breakpoint) {
    at = breakpoint instanceof Breakpoint.AtTime time ? time : null;
  }

  /** Whether the process is to ask during the turn that now begins. */
  boolean beginTurn(long nowNs) {
    isAsking = at != null && nowNs >= at.timeNs() && fires <= at.nth();
    return isAsking;
  }

  /** The input has ended, and no process asks any more. */
  void finish() {
    isAsking = false;
  }

  void noteFire(LaunchedNode node, long timeNs) {
    if (at != null
        && timeNs >= at.timeNs()
        && node.id().equals(at.nodeId())
        && fires++ == at.nth()) {
      due = node;
    }
  }

  /** Call it once the packet is in the journal. */
  void answer(Member member, Link.Packet packet, Router router) {
    Event event = packet.event();
    boolean isOutput = event.kind() == Event.Kind.OUTPUT;
    if (!isAsking
        || packet.op() != Link.Op.LOG
        || !(isOutput || event.kind() == Event.Kind.TAKE || event.kind() == Event.Kind.FIRE)) {
      return;
    }
    Stop stop = Stop.NONE;
    if (due != null) {
      // An intra-process message begins its reader's fire as it is sent.
      Endpoint endpoint = router.find(event.entity());
      stop =
          isOutput && endpoint != null && endpoint.node.equals(due) ? Stop.PUBLISH : Stop.CALLBACK;
      due = null;
    }
    member.link.sendNow(Link.Op.PROCEED, stop.code);
  }
}
