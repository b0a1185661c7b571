package dev.reprise.mcap.container.db3;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.schema.DerivedMessages;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The channels of a database. Later versions of rosbag2 only added tables and columns. */
final class Topics {
  private static final List<String> OPTIONAL_COLUMNS =
      List.of("offered_qos_profiles", "type_description_hash");

  private final List<Channel> channels = new ArrayList<>();
  private final Map<Long, Integer> indexByRowId = new HashMap<>();

  Topics(Database database, List<String> tables) throws SQLException {
    Map<String, Schema> schemas = new HashMap<>();
    if (tables.contains("message_definitions")) {
      database.forEachRow(
          "SELECT topic_type, encoding, encoded_message_definition FROM message_definitions ORDER"
              + " BY id",
          row -> {
            String type = text(row, "topic_type");
            byte[] definition =
                text(row, "encoded_message_definition").getBytes(StandardCharsets.UTF_8);
            schemas.putIfAbsent(type, new Schema(type, text(row, "encoding"), definition));
          });
    }
    List<String> columns = database.texts("SELECT name FROM pragma_table_info('topics')");
    database.forEachRow(
        "SELECT * FROM topics ORDER BY id",
        row -> {
          Map<String, String> metadata = new TreeMap<>();
          for (String column : OPTIONAL_COLUMNS) {
            if (columns.contains(column)) {
              metadata.put(column, text(row, column));
            }
          }
          indexByRowId.put(row.getLong("id"), channels.size());
          channels.add(
              new Channel(
                  channels.size(),
                  text(row, "name"),
                  text(row, "serialization_format"),
                  schemaOf(text(row, "type"), schemas),
                  Collections.unmodifiableMap(metadata)));
        });
  }

  /** rosbag2 stores the definition of an event under the name of its service or action. */
  private static Schema schemaOf(String type, Map<String, Schema> schemas) {
    Schema stored = schemas.getOrDefault(type, schemas.get(DerivedMessages.sourceOf(type)));
    return stored == null
        ? new Schema(type, "", new byte[0])
        : new Schema(type, stored.encoding(), stored.data());
  }

  private static String text(ResultSet row, String column) throws SQLException {
    return Objects.requireNonNullElse(row.getString(column), "");
  }

  List<Channel> channels() {
    return List.copyOf(channels);
  }

  /** Null for an id that the table lacks. */
  @Nullable Integer channelIndex(long topicId) {
    return indexByRowId.get(topicId);
  }
}
