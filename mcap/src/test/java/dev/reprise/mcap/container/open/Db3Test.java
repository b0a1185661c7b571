package dev.reprise.mcap.container.open;

import static dev.reprise.mcap.container.open.Db3Files.message;
import static dev.reprise.mcap.container.open.Db3Files.messages;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.Schema;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Db3Test {
  @TempDir Path folder;

  private Path write(String... statements) throws Exception {
    Path path = folder.resolve("run.db3");
    Files.deleteIfExists(path);
    return Db3Files.write(path, statements);
  }

  private String failure(String... statements) throws Exception {
    return Reading.of(write(statements), FrameOrder.FILE).failure();
  }

  @Test
  void readsTheOldestSchemaWithTiesInRowOrder() throws Exception {
    try (Recording recording =
        Recordings.open(
            write(message(70000, 5, (byte) 9), message(1, 5, (byte) 8), message(1, 2)))) {
      assertThat(recording.info().channels().getFirst())
          .isEqualTo(new Channel(0, "/a", "cdr", new Schema("p/msg/A", "", new byte[0]), Map.of()));
      assertThat(recording.info().frameCounts()).containsExactly(2L, 1L);
      List<Frame> frames = Reading.of(recording.readAll(FrameOrder.LOG_TIME)).clean().frames();
      assertThat(frames)
          .map(Frame::bytes)
          .containsExactly(new byte[0], new byte[] {9}, new byte[] {8});
      assertThat(recording.frameAt(frames.get(1).locator()).channel().topic()).isEqualTo("/b");
    }
  }

  @Test
  void takesDefinitionsAndQosFromLaterSchemas() throws Exception {
    Path path =
        write(
            "ALTER TABLE topics ADD offered_qos_profiles TEXT DEFAULT 'q'",
            "CREATE TABLE message_definitions(id INTEGER PRIMARY KEY, topic_type, encoding,"
                + " encoded_message_definition)",
            "INSERT INTO message_definitions VALUES (1, 'p/msg/B', 'ros2msg', 'int8 x # é')");
    try (Recording recording = Recordings.open(path)) {
      assertThat(recording.info().channels())
          .map(Channel::schema)
          .containsExactly(
              new Schema("p/msg/A", "", new byte[0]),
              new Schema("p/msg/B", "ros2msg", "int8 x # é".getBytes(UTF_8)));
      assertThat(recording.info().channels().getFirst().metadata())
          .isEqualTo(Map.of("offered_qos_profiles", "q"));
    }
  }

  @Test
  void anEventTakesTheDefinitionOfItsService() throws Exception {
    Path path =
        write(
            "UPDATE topics SET type = 'p/srv/S_Event' WHERE id = 1",
            "CREATE TABLE message_definitions(id INTEGER PRIMARY KEY, topic_type, encoding,"
                + " encoded_message_definition)",
            "INSERT INTO message_definitions VALUES (1, 'p/srv/S', 'ros2msg', '---')");
    try (Recording recording = Recordings.open(path)) {
      assertThat(recording.info().channels().getFirst().schema())
          .isEqualTo(new Schema("p/srv/S_Event", "ros2msg", "---".getBytes(UTF_8)));
    }
  }

  @Test
  void readsEveryRowOfSeveralBlocks() throws Exception {
    assertThat(Reading.of(write(messages(9000, 150)), FrameOrder.LOG_TIME).clean().frames())
        .hasSize(9000)
        .allMatch(frame -> new String(frame.bytes(), UTF_8).strip().equals("" + frame.logTimeNs()));
  }

  @Test
  void leavesAFolderWithAnOddNameUntouched() throws Exception {
    Path odd = Files.createDirectory(folder.resolve("a b?mode=rw&c#%41'"));
    Path path =
        Files.move(write(message(1, 1), "PRAGMA journal_mode = WAL"), odd.resolve("x?.db3"));
    byte[] before = Files.readAllBytes(path);
    odd.toFile().setWritable(false);
    try (Recording recording = Recordings.open(path)) {
      assertThat(Reading.of(recording.readAll(FrameOrder.FILE)).clean().frames()).hasSize(1);
      assertThat(odd.toFile().list()).containsExactly("x?.db3");
    } finally {
      odd.toFile().setWritable(true);
    }
    assertThat(path).hasBinaryContent(before);
  }

  @Test
  void commitsLeftInAWriteAheadLogAreReadAndAreDamageUntilSettled() throws Exception {
    Path live = write(message(1, 1), "PRAGMA journal_mode = WAL");
    Path killed = folder.resolve("killed.db3");
    try (Connection recorder = Db3Files.connect(live);
        Statement sql = recorder.createStatement()) {
      sql.executeUpdate(message(1, 2));
      Files.copy(live, killed);
      Files.copy(Path.of(live + "-wal"), Path.of(killed + "-wal"));
    }
    Reading reading = Reading.of(killed, FrameOrder.FILE);
    assertThat(reading.logTimes()).containsExactly(1L, 2L);
    assertThat(reading.failure()).contains("killed.db3-wal", "bag recover");
    try (Connection user = Db3Files.connect(killed);
        Statement sql = user.createStatement()) {
      sql.execute("PRAGMA quick_check");
    }
    Files.write(Path.of(killed + "-wal"), new byte[0]);
    assertThat(Reading.of(killed, FrameOrder.FILE).clean().logTimes()).containsExactly(1L, 2L);
    Files.write(Path.of(killed + "-journal"), new byte[] {(byte) 0xd9});
    assertThat(Reading.of(killed, FrameOrder.FILE).failure()).contains("killed.db3-journal");
  }

  @Test
  void aCutOrCorruptWriteAheadLogGivesTheRowsThatSqliteFindsInIt() throws Exception {
    Path live = write(message(1, 1), "PRAGMA journal_mode = WAL");
    byte[] database;
    byte[] log;
    try (Connection recorder = Db3Files.connect(live);
        Statement sql = recorder.createStatement()) {
      sql.execute("PRAGMA synchronous = OFF");
      // After a checkpoint the log starts over, and keeps the older frames behind the new ones.
      sql.executeUpdate(messages(60, 700));
      sql.execute("PRAGMA wal_checkpoint(RESTART)");
      for (int commit = 0; commit < 6; commit++) {
        sql.executeUpdate(messages(2, 700));
      }
      database = Files.readAllBytes(live);
      log = Files.readAllBytes(Path.of(live + "-wal"));
    }
    Random random = new Random(1);
    Set<Integer> counts = new HashSet<>();
    for (int round = 0; round < 40; round++) {
      int offset = 1 + random.nextInt(log.length / 2);
      byte[] spoiled = Arrays.copyOf(log, round % 2 == 0 ? offset : log.length);
      spoiled[offset - 1] ^= (byte) Math.min(1, round - 1);
      Path bag = Files.createDirectory(folder.resolve("round" + round));
      Path killed = Files.write(bag.resolve("x.db3"), database);
      Files.write(bag.resolve("x.db3-wal"), spoiled);
      int found = Reading.of(killed, FrameOrder.FILE).frames().size();
      assertThat(bag.toFile().list()).containsExactlyInAnyOrder("x.db3", "x.db3-wal");
      assertThat(killed).hasBinaryContent(database);
      assertThat(bag.resolve("x.db3-wal")).hasBinaryContent(spoiled);
      try (Connection reference = Db3Files.connect(killed);
          Statement sql = reference.createStatement()) {
        sql.execute("PRAGMA synchronous = OFF");
        assertThat(found).isEqualTo(sql.executeQuery("SELECT count(*) FROM messages").getInt(1));
      }
      counts.add(found);
    }
    assertThat(counts).contains(73).hasSizeGreaterThan(3);
  }

  @Test
  void aCutDatabaseOpensUpToTheCut() throws Exception {
    Path path = write(messages(40, 1200));
    byte[] whole = Files.readAllBytes(path);
    List<String> all = Reading.of(path, FrameOrder.FILE).clean().lines();
    Reading reading =
        Reading.of(Files.write(path, Arrays.copyOf(whole, 512 * 50)), FrameOrder.FILE);
    assertThat(reading.failure()).contains("cut short at byte 25600", "declares " + whole.length);
    assertThat(reading.lines()).isNotEmpty().isEqualTo(all.subList(0, reading.frames().size()));
  }

  @Test
  void rowsThatAreNoMessagesAreDamage() throws Exception {
    assertThat(failure(message(1, 1), message(3, 2))).contains("row 2", "no topic has the id 3");
    assertThat(failure(message(1, -1))).contains("negative");
    assertThat(failure("INSERT INTO messages VALUES (1, 1, 'noon', x'00')"))
        .contains("not a message");
  }

  @Test
  void aTimeThatDiffersFromItsIndexEntryIsDamage() throws Exception {
    Path path = write(message(1, 0x41424344));
    String content = Files.readString(path, StandardCharsets.ISO_8859_1);
    Files.writeString(path, content.replaceFirst("ABCD", "ABCE"), StandardCharsets.ISO_8859_1);
    assertThat(Reading.of(path, FrameOrder.FILE).failure()).contains("timestamp_idx");
  }

  @Test
  void refusesOtherDatabases() {
    assertThatThrownBy(() -> failure("DROP TABLE messages", "CREATE VIEW messages AS SELECT 1"))
        .isInstanceOf(RecordingException.class)
        .hasMessageContaining("not a rosbag2 recording");
  }

  @Test
  void saysWhenItShrinksWhileOpen() throws Exception {
    Path path = write(messages(5, 10));
    try (Recording recording = Recordings.open(path)) {
      Files.write(path, new byte[10]);
      assertThat(Reading.of(recording.readAll(FrameOrder.FILE)).failure()).contains("shrank");
    }
  }
}
