package dev.reprise.engine.check.suite;

import dev.reprise.engine.base.RepriseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One of several parts of a suite.
 *
 * @param index from 1
 */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  private static final Pattern SPELLING = Pattern.compile("\\s*(\\d{1,6})\\s*/\\s*(\\d{1,6})\\s*");

  /**
   * @throws RepriseException unless it is I/N with I from 1 to N
   */
  public static Shard parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw RepriseException.refused("--shard takes I/N, such as 2/4, and not '" + text + "'");
    }
    Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    if (shard.index < 1 || shard.index > shard.count) {
      throw RepriseException.refused(
          "there is no shard "
              + shard
              + ": shards count from 1 to N"
              + (shard.index == 0 ? ". Add 1 to an index that counts from 0" : ""));
    }
    return shard;
  }

  /**
   * Largest first, each to the shard with the fewest bytes so far. Only names and sizes decide, so
   * every machine comes to the same split.
   */
  List<Member> select(List<Member> members) {
    if (count > members.size()) {
      throw RepriseException.refused(
          count
              + " shards are too many for "
              + members.size()
              + " recording(s), as a shard that checks nothing cannot pass. Use at most "
              + members.size());
    }
    long[] loadBytes = new long[count];
    List<Member> selected = new ArrayList<>();
    for (Member member :
        members.stream()
            .sorted(
                Comparator.comparingLong(Member::sizeBytes).reversed().thenComparing(Member::name))
            .toList()) {
      int lightest =
          IntStream.range(0, count)
              .boxed()
              .min(Comparator.comparingLong(shard -> loadBytes[shard]))
              .orElseThrow();
      loadBytes[lightest] += Math.max(1, member.sizeBytes());
      if (lightest + 1 == index) {
        selected.add(member);
      }
    }
    return selected;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
