package dev.reprise.views.model;

import java.util.BitSet;

/** Counts the set bits in any range in constant time, so that drawing never scans the marks. */
final class MarkCounts {
  private final long[] words;
  private final int[] countsBeforeWord;

  MarkCounts(BitSet marks) {
    words = marks.toLongArray();
    countsBeforeWord = new int[words.length + 1];
    for (int word = 0; word < words.length; word++) {
      countsBeforeWord[word + 1] = countsBeforeWord[word] + Long.bitCount(words[word]);
    }
  }

  boolean anyIn(int from, int to) {
    return countBefore(to) > countBefore(from);
  }

  private int countBefore(int index) {
    int word = index / Long.SIZE;
    return word >= words.length
        ? countsBeforeWord[words.length]
        : countsBeforeWord[word] + Long.bitCount(words[word] & ((1L << (index % Long.SIZE)) - 1));
  }
}
