package dev.reprise.engine.live.foxglove;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The messages of the Foxglove WebSocket protocol. Its two subprotocols agree on all that is used
 * here.
 */
final class Protocol {
  static final List<String> SUBPROTOCOLS = List.of("foxglove.sdk.v1", "foxglove.websocket.v1");
  static final int MAX_FRAME_BYTES = 128 << 20;
  static final byte MESSAGE_DATA = 1;
  static final int MESSAGE_HEADER_BYTES = 1 + Integer.BYTES + Long.BYTES;
  static final int WARNING = 1;
  static final int ERROR = 2;

  /** The ids of our statuses that tell a client of frames it did not get. */
  static final String SLOW = "slow";

  static final String OVERRUN = "overrun";

  /** Followed by the topic. */
  static final String LEFT_OUT = "left out ";

  /** Our own key, beside a schema that was respelled for viewers. A graph binds by these names. */
  private static final String STORED_SCHEMA = "repriseStoredSchema";

  private static final byte TIME = 2;
  private static final long MAX_ID = 0xFFFF_FFFFL;

  /** Their schemas are binary, and travel in base64. */
  private static final Set<String> BINARY_SCHEMAS = Set.of("protobuf", "flatbuffer");

  /** By message encoding. The first is meant where an advertisement names none. */
  private static final Map<String, List<String>> SCHEMA_ENCODINGS =
      Map.of(
          "cdr", List.of("ros2msg", "ros2idl", "omgidl"),
          "ros1", List.of("ros1msg"),
          "json", List.of("jsonschema"),
          "protobuf", List.of("protobuf"),
          "flatbuffer", List.of("flatbuffer"));

  private Protocol() {}

  static boolean viewersKnow(String messageEncoding, String schemaEncoding) {
    return SCHEMA_ENCODINGS.getOrDefault(messageEncoding, List.of()).contains(schemaEncoding);
  }

  static String serverInfo(String name, String sessionId, List<Channel> channels) {
    ObjectNode info = operation("serverInfo").put("name", name).put("sessionId", sessionId);
    info.putArray("capabilities").add("time");
    // Only with this key does Lichtblick apply ROS's conventions, such as those for frame names.
    // The value picks ROS 1 or 2, and Humble's are the newest types that it has built in.
    List<String> encodings = channels.stream().map(Channel::messageEncoding).toList();
    if (encodings.isEmpty() || encodings.contains("cdr") || encodings.contains("ros1")) {
      info.putObject("metadata")
          .put(
              "ROS_DISTRO",
              encodings.contains("ros1") && !encodings.contains("cdr") ? "noetic" : "humble");
    }
    return info.toString();
  }

  /** A channel's index is its id. */
  static String advertise(List<Channel> channels) {
    return operation("advertise")
        .set("channels", Json.array(channels, Protocol::advertisement))
        .toString();
  }

  /**
   * @param id a later status with the same one replaces this
   */
  static String status(int level, String id, String message) {
    return operation("status").put("level", level).put("id", id).put("message", message).toString();
  }

  static String subscribe(long subscriptionId, long channelId) {
    ObjectNode request = operation("subscribe");
    request
        .putArray("subscriptions")
        .addObject()
        .put("id", subscriptionId)
        .put("channelId", channelId);
    return request.toString();
  }

  static ByteBuffer messageData(long subscriptionId, long logTimeNs, byte[] payload) {
    return binary(MESSAGE_HEADER_BYTES + payload.length)
        .put(MESSAGE_DATA)
        .putInt((int) subscriptionId)
        .putLong(logTimeNs)
        .put(payload)
        .flip();
  }

  static ByteBuffer time(long timeNs) {
    return binary(1 + Long.BYTES).put(TIME).putLong(timeNs).flip();
  }

  /** Whether a status says that frames of these topics were dropped on their way to this client. */
  static boolean tellsOfLoss(JsonNode status, List<String> topics) {
    String id = status.path("id").asText();
    return id.equals(SLOW)
        || id.equals(OVERRUN)
        || topics.stream().anyMatch(topic -> id.equals(LEFT_OUT + topic))
        // foxglove_bridge's warning has no id.
        || status.path("message").asText().equals("Send buffer limit reached");
  }

  /** Text that is no JSON object has no operation. */
  static JsonNode parse(String text) {
    return Json.parseObject(text.getBytes(UTF_8)).orElseGet(Json::object);
  }

  static boolean isId(JsonNode value) {
    return value.canConvertToExactIntegral()
        && value.canConvertToLong()
        && value.asLong() >= 0
        && value.asLong() <= MAX_ID;
  }

  /**
   * @throws IllegalArgumentException if a binary schema is not in base64
   */
  static Channel channel(int index, JsonNode advertisement) {
    String encoding = advertisement.path("encoding").asText("");
    String schemaEncoding = advertisement.path("schemaEncoding").asText("");
    if (schemaEncoding.isEmpty()) {
      schemaEncoding = SCHEMA_ENCODINGS.getOrDefault(encoding, List.of("")).getFirst();
    }
    String name = advertisement.path("schemaName").asText("");
    String text =
        advertisement.path(advertisement.has(STORED_SCHEMA) ? STORED_SCHEMA : "schema").asText("");
    byte[] data =
        BINARY_SCHEMAS.contains(schemaEncoding)
            ? Base64.getDecoder().decode(text)
            : text.getBytes(UTF_8);
    return new Channel(
        index,
        advertisement.path("topic").asText(""),
        encoding,
        name.isEmpty() && text.isEmpty() ? null : new Schema(name, schemaEncoding, data),
        Map.of());
  }

  private static ObjectNode advertisement(Channel channel) {
    ObjectNode json =
        Json.object()
            .put("id", channel.index())
            .put("topic", channel.topic())
            .put("encoding", channel.messageEncoding());
    Schema schema = channel.schema();
    if (schema == null) {
      return json.put("schemaName", "").put("schema", "");
    }
    String stored =
        BINARY_SCHEMAS.contains(schema.encoding())
            ? Base64.getEncoder().encodeToString(schema.data())
            : new String(schema.data(), UTF_8);
    String served = schema.encoding().equals("ros2msg") ? ViewerSchema.of(stored) : stored;
    json.put("schemaName", schema.name())
        .put("schemaEncoding", schema.encoding())
        .put("schema", served);
    return served.equals(stored) ? json : json.put(STORED_SCHEMA, stored);
  }

  private static ObjectNode operation(String name) {
    return Json.object().put("op", name);
  }

  private static ByteBuffer binary(int sizeBytes) {
    return ByteBuffer.allocate(sizeBytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
