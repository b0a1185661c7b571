package dev.reprise.engine.runtime.scheduler;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Picks one message from each of several queues, all within a window of time. */
record SyncMatcher(List<InputQueue> queues, long windowNs) {

  /**
   * Discards messages that cannot be part of any set, and returns whether the heads of the queues
   * now form one.
   */
  boolean alignHeads() {
    int[] heads = new int[queues.size()];
    boolean complete = skipStale(heads);
    if (complete) {
      tighten(heads);
    }
    for (int i = 0; i < heads.length; i++) {
      queues.get(i).discardUnmatched(heads[i]);
    }
    return complete;
  }

  /** Whether a set can be formed. It discards nothing. */
  boolean hasSet() {
    return skipStale(new int[queues.size()]);
  }

  /** Skips messages that are older than another queue's oldest by more than the sync window. */
  private boolean skipStale(int[] heads) {
    while (allPresent(heads)) {
      if (spreadNs(heads) <= windowNs) {
        return true;
      }
      heads[earliest(heads)]++;
    }
    return false;
  }

  /**
   * Replaces messages of the set with later ones if that narrows its time spread. It does not if
   * the next set would then be lost.
   */
  private void tighten(int[] heads) {
    int sets = countSets(heads.clone());
    int[] trial = heads.clone();
    while (true) {
      trial[earliest(trial)]++;
      if (!allPresent(trial) || countSets(trial.clone()) < sets) {
        return;
      }
      if (spreadNs(trial) < spreadNs(heads)) {
        System.arraycopy(trial, 0, heads, 0, heads.length);
      }
    }
  }

  private int countSets(int[] heads) {
    int sets = 0;
    while (skipStale(heads)) {
      sets++;
      Arrays.setAll(heads, i -> heads[i] + 1);
    }
    return sets;
  }

  private boolean allPresent(int[] heads) {
    return IntStream.range(0, heads.length)
        .allMatch(i -> heads[i] < queues.get(i).waiting().size());
  }

  private int earliest(int[] heads) {
    int earliest = 0;
    for (int i = 1; i < heads.length; i++) {
      earliest = timeNs(heads, i) < timeNs(heads, earliest) ? i : earliest;
    }
    return earliest;
  }

  private long spreadNs(int[] heads) {
    long latestNs =
        IntStream.range(0, heads.length).mapToLong(i -> timeNs(heads, i)).max().orElseThrow();
    return latestNs - timeNs(heads, earliest(heads));
  }

  private long timeNs(int[] heads, int queue) {
    return queues.get(queue).waiting().get(heads[queue]).timeNs();
  }
}
