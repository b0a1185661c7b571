package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.RecordingInfo;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a recording as a whole, beyond what each of its files says.
 *
 * @param otherFiles files that belong to it but are not among its parts
 * @param damage what to report in place of any damage that a part names
 */
public record RecordingExtras(
    Path path,
    String container,
    List<Path> otherFiles,
    List<String> warnings,
    @Nullable String damage) {

  RecordingInfo describe(List<Part> parts, ChannelMerge channels) {
    List<RecordingInfo> infos = parts.stream().map(Part::info).toList();
    List<RecordingInfo> withFrames = infos.stream().filter(info -> info.frameCount() > 0).toList();
    return new RecordingInfo(
        container,
        Stream.concat(all(infos, RecordingInfo::files), otherFiles.stream()).toList(),
        infos.stream().mapToLong(RecordingInfo::sizeBytes).sum(),
        infos.getFirst().profile(),
        infos.getFirst().library(),
        Collections.unmodifiableSet(
            new TreeSet<>(all(infos, RecordingInfo::compressions).toList())),
        channels.channels(),
        channels.frameCounts(),
        withFrames.stream().map(RecordingInfo::startNs).min(Long::compareUnsigned).orElse(0L),
        withFrames.stream().map(RecordingInfo::endNs).max(Long::compareUnsigned).orElse(0L),
        all(infos, RecordingInfo::attachments).toList(),
        all(infos, RecordingInfo::metadata).toList(),
        Stream.concat(all(infos, RecordingInfo::warnings), warnings.stream()).toList(),
        damage != null ? damage : firstDamage(infos));
  }

  private static @Nullable String firstDamage(List<RecordingInfo> infos) {
    return infos.stream()
        .flatMap(info -> Stream.ofNullable(info.damage()))
        .findFirst()
        .orElse(null);
  }

  private static <T> Stream<T> all(
      List<RecordingInfo> infos, Function<RecordingInfo, Collection<T>> items) {
    return infos.stream().flatMap(info -> items.apply(info).stream());
  }
}
