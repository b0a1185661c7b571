package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.TypeNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the channels of two paired frames relate.
 *
 * @param sameFormat whether equal bytes are sure to mean equal values
 */
public record ChannelPair(
    Decoding baseline, Decoding candidate, boolean sameFormat, List<SchemaChange> changes) {

  public static ChannelPair of(
      Channel recorded,
      Decoding baseline,
      Channel replayed,
      Decoding candidate,
      boolean acrossRosVersions) {
    Decoder one = baseline.decoder();
    Decoder other = candidate.decoder();
    boolean sameEncoding = recorded.messageEncoding().equals(replayed.messageEncoding());
    if (one == null || other == null) {
      boolean contradict = !sameEncoding || contradict(recorded.schema(), replayed.schema());
      return new ChannelPair(
          baseline,
          candidate,
          true,
          contradict
              ? List.of(
                  new SchemaChange(
                      "",
                      describe(recorded),
                      describe(replayed) + ", whose fields cannot be compared"))
              : List.of());
    }
    List<SchemaChange> changes = new ArrayList<>();
    if (sameEncoding && contradict(one.type().name(), other.type().name())) {
      changes.add(new SchemaChange("", one.type().name(), other.type().name()));
    }
    // JSON with no schema lists no fields, which is not the same as having none.
    if (!(one.isOpen() && one.type().fields().isEmpty())
        && !(other.isOpen() && other.type().fields().isEmpty())) {
      changes.addAll(SchemaDiff.between(one.type(), other.type(), acrossRosVersions));
    }
    // Cerulion's schema record is a hash that misses changes inside nested messages of variable
    // size.
    boolean sameFormat =
        sameEncoding
            && Objects.equals(recorded.schema(), replayed.schema())
            && (!recorded.messageEncoding().equals(Descriptor.ENCODING)
                || MsgText.of(one.type()).equals(MsgText.of(other.type())));
    return new ChannelPair(
        baseline.withImplicitZeros(), candidate.withImplicitZeros(), sameFormat, changes);
  }

  /** Why the frames have no fields, or empty. */
  String undecodable() {
    return baseline.decoder() == null ? baseline.problem() : candidate.problem();
  }

  /** Whatever only one side states is no contradiction. */
  private static boolean contradict(@Nullable Schema one, @Nullable Schema other) {
    return one != null
        && other != null
        && (contradict(one.name(), other.name())
            || (one.data().length > 0
                && other.data().length > 0
                && !Arrays.equals(one.data(), other.data())));
  }

  private static boolean contradict(String oneName, String otherName) {
    return !oneName.isEmpty()
        && !otherName.isEmpty()
        && !TypeNames.canonical(oneName).equals(TypeNames.canonical(otherName));
  }

  private static String describe(Channel channel) {
    return (channel.schema() == null ? "no schema" : channel.schema().name())
        + " in "
        + channel.messageEncoding();
  }
}
