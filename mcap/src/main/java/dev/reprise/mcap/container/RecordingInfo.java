package dev.reprise.mcap.container;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a recording once it is open.
 *
 * @param container for people: "MCAP", "rosbag2 folder (5 MCAP files)"
 * @param files every file that was opened, so that no output is ever written over one
 * @param compressions the codecs in use, empty when there is none
 * @param frameCounts one for each channel, in channel order
 * @param startNs the least log time, 0 when there are no frames
 * @param warnings things worth saying that are not damage
 * @param damage set when damage was seen while opening; the rest describes what precedes it. Unset
 *     does not mean sound: only a full read shows that
 */
public record RecordingInfo(
    String container,
    List<Path> files,
    long sizeBytes,
    String profile,
    String library,
    Set<String> compressions,
    List<Channel> channels,
    List<Long> frameCounts,
    long startNs,
    long endNs,
    List<Attachment> attachments,
    List<Metadata> metadata,
    List<String> warnings,
    @Nullable String damage) {

  /** A named set of text pairs. */
  public record Metadata(String name, Map<String, String> values) {}

  public long frameCount() {
    return frameCounts.stream().mapToLong(Long::longValue).sum();
  }

  public long frameCount(Channel channel) {
    return frameCounts.get(channel.index());
  }

  public boolean hasAttachment(String name) {
    return attachments.stream().anyMatch(attachment -> attachment.name().equals(name));
  }

  /** The same, with one more codec in use. */
  public RecordingInfo withCompression(String codec) {
    Set<String> all = new TreeSet<>(compressions);
    all.add(codec);
    return new RecordingInfo(
        container,
        files,
        sizeBytes,
        profile,
        library,
        Collections.unmodifiableSet(all),
        channels,
        frameCounts,
        startNs,
        endNs,
        attachments,
        metadata,
        warnings,
        damage);
  }

  /**
   * The same information for a recording inside a compressed file. Damage to that outer file is
   * reported in place of its own.
   */
  public RecordingInfo storedAs(Path file, long fileBytes, @Nullable String fileDamage) {
    return new RecordingInfo(
        container,
        List.of(file),
        fileBytes,
        profile,
        library,
        compressions,
        channels,
        frameCounts,
        startNs,
        endNs,
        attachments,
        metadata,
        warnings,
        fileDamage != null ? fileDamage : damage);
  }
}
