package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.io.DamageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Merges blocks by log time. A block is loaded only when the merge reaches its start, so a
 * recording written in time order needs one or two in memory. Those past the budget are spilled.
 */
final class LogTimeCursor extends CheckedCursor {
  /**
   * This many blocks always stay in memory unless they are huge, since neighbouring blocks often
   * overlap a little.
   */
  private static final int ALWAYS_RESIDENT = 2;

  /** A block over this size leaves memory before another is loaded. */
  private static final long HUGE_BYTES = 80 << 20;

  private static final int MAX_IDLE_RUNS = 4;

  private final long budgetBytes;
  private final Deque<PlacedBlock> unloaded;
  private final PriorityQueue<SortedRun> waiting = new PriorityQueue<>();
  private final Set<InMemoryRun> resident = new HashSet<>();
  private final Deque<InMemoryRun> idle = new ArrayDeque<>();
  private long residentBytes;
  private @Nullable SortedRun current;
  private @Nullable Spill spill;
  private @Nullable DamageException damage;

  LogTimeCursor(ReadPlan pass, long budgetBytes) {
    super(pass);
    this.budgetBytes = budgetBytes;
    List<PlacedBlock> byStart = new ArrayList<>(pass.blocks());
    byStart.sort((a, b) -> Long.compareUnsigned(a.block().startNs(), b.block().startNs()));
    unloaded = new ArrayDeque<>(byStart);
    pass.expect(byStart);
  }

  @Override
  @Nullable Frame advance() {
    if (current != null && step(current)) {
      if (comesFirst(current)) {
        return current.frame();
      }
      waiting.add(current);
    }
    while (!unloaded.isEmpty() && (waiting.isEmpty() || !precedesUnloaded(waiting.element()))) {
      admit(unloaded.remove());
    }
    current = waiting.poll();
    if (current == null && damage != null) {
      throw damage;
    }
    return current == null ? null : current.frame();
  }

  private boolean comesFirst(SortedRun run) {
    SortedRun rival = waiting.peek();
    return (rival == null || run.compareTo(rival) < 0) && precedesUnloaded(run);
  }

  private boolean precedesUnloaded(SortedRun run) {
    PlacedBlock next = unloaded.peek();
    return next == null || run.precedes(next.block().startNs(), next.locator(0));
  }

  private void admit(PlacedBlock block) {
    spillHugeRun();
    if (idle.isEmpty()) {
      idle.push(new InMemoryRun());
    }
    InMemoryRun loaded = idle.element();
    try {
      loaded.load(pass, block);
    } catch (DamageException e) {
      // The frames of the blocks before the damage must be returned before it is thrown.
      damage = e;
      unloaded.removeIf(other -> other.index() > block.index());
      return;
    }
    SortedRun run = loaded;
    if (resident.size() < ALWAYS_RESIDENT
        || residentBytes + loaded.footprintBytes() <= budgetBytes) {
      resident.add(idle.pop());
      residentBytes += loaded.footprintBytes();
    } else {
      run = spilled(loaded);
      loaded.trim();
    }
    if (step(run)) {
      waiting.add(run);
    }
  }

  private void spillHugeRun() {
    if (spill != null) {
      spill.trim();
    }
    if (residentBytes <= HUGE_BYTES) {
      return;
    }
    for (InMemoryRun run : List.copyOf(resident)) {
      if (run.footprintBytes() > HUGE_BYTES) {
        waiting.remove(run);
        run.stepBack();
        SortedRun standIn = spilled(run);
        retire(run);
        if (standIn.step()) {
          waiting.add(standIn);
        }
      }
    }
  }

  private SortedRun spilled(InMemoryRun run) {
    if (spill == null) {
      spill = new Spill(budgetBytes / 2, unloaded.size() + 1 + resident.size());
    }
    return spill.store(run);
  }

  private void retire(InMemoryRun run) {
    resident.remove(run);
    residentBytes -= run.footprintBytes();
    run.trim();
    idle.push(run);
    if (idle.size() > MAX_IDLE_RUNS) {
      idle.removeLast().close();
    }
  }

  /** Steps a run, and takes back its memory when it has ended. */
  private boolean step(SortedRun run) {
    if (run.step()) {
      return true;
    }
    if (run instanceof InMemoryRun ended) {
      retire(ended);
    }
    return false;
  }

  @Override
  void release() {
    resident.forEach(InMemoryRun::close);
    idle.forEach(InMemoryRun::close);
    Spill open = spill;
    spill = null;
    if (open != null) {
      open.close();
    }
  }
}
