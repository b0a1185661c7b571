package dev.reprise.mcap.container;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One stream of frames. Several channels may share a topic.
 *
 * @param index this channel's place in its recording's channel list, not an id from the file
 */
public record Channel(
    int index,
    String topic,
    String messageEncoding,
    @Nullable Schema schema,
    Map<String, String> metadata) {
  public Channel {
    // Every frame's topic is tested against reserved names, and the same instance is quick to test.
    topic = topic.intern();
  }
}
