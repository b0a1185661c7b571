package dev.reprise.mcap.container.db3;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.block.Block;
import dev.reprise.mcap.container.block.BlockLoader;
import dev.reprise.mcap.container.block.BlockTally;
import dev.reprise.mcap.container.block.FrameTable;
import dev.reprise.mcap.container.block.Part;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.IoFailures;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.io.TemporaryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One open rosbag2 .db3 file. Its file order is the order of its rows. */
public final class Db3File implements Part {
  private final InputFile file;
  private final Database database;
  private final MessageRows messages;
  private final RecordingInfo info;

  private Db3File(InputFile file, Database database, @Nullable String knownDamage)
      throws SQLException {
    this.file = file;
    this.database = database;
    if (knownDamage != null) {
      // Otherwise SQLite refuses all of a file that is shorter than its header says.
      database.forEachRow("PRAGMA writable_schema = ON", _ -> {});
    }
    // A view of the same name could run for ever.
    List<String> tables =
        database.texts("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0");
    if (!tables.containsAll(List.of("topics", "messages"))) {
      throw new DamageException(
          file.path()
              + " is an SQLite database, but not a rosbag2 recording: it lacks the table \"topics\""
              + " or \"messages\". Name a bag's .db3 file.");
    }
    Topics topics = new Topics(database, tables);
    List<String> descriptions =
        tables.contains("metadata")
            ? database.texts("SELECT metadata FROM metadata ORDER BY id")
            : List.of();
    messages = new MessageRows(file, database, topics);
    String rowDamage = messages.survey(knownDamage != null);
    BlockTally all = BlockTally.sum(messages.blocks());
    info =
        new RecordingInfo(
            "SQLite",
            List.of(file.path()),
            file.sizeBytes(),
            "ros2",
            "",
            Set.of(),
            topics.channels(),
            topics.channels().stream().map(channel -> all.count(channel.index())).toList(),
            all.startNs(),
            all.endNs(),
            List.of(),
            // Named as rosbag2 names the same text in an MCAP file.
            descriptions.stream()
                .map(
                    yaml ->
                        new RecordingInfo.Metadata("rosbag2", Map.of("serialized_metadata", yaml)))
                .toList(),
            List.of(),
            knownDamage != null ? knownDamage : rowDamage);
  }

  /** Takes over a file. Where a -wal file holds commits, they are read too, in a temporary copy. */
  public static Db3File open(InputFile file) {
    Path logPath = Db3Damage.beside(file.path(), "-wal");
    if (Files.isRegularFile(logPath)) {
      try (InputFile logFile = InputFile.open(logPath)) {
        WriteAheadLog log = new WriteAheadLog(logFile);
        if (log.hasCommits()) {
          try (file) {
            return openCopy(file, log);
          }
        }
      } catch (IOException e) {
        throw IoFailures.cannot(
            "copy " + file.path() + " into the temporary folder",
            Path.of(System.getProperty("java.io.tmpdir")),
            e);
      }
    }
    return open(file, Database.at(file.path()));
  }

  private static Db3File openCopy(InputFile file, WriteAheadLog log) throws IOException {
    AtomicReference<@Nullable Database> connected = new AtomicReference<>();
    TemporaryFile copy =
        new TemporaryFile(file.path(), location -> connected.set(Database.awaiting(location)));
    Database database = requireNonNull(connected.get());
    try {
      log.apply(file, copy);
      return open(copy, database);
    } catch (IOException | RuntimeException e) {
      database.close();
      copy.close();
      throw e;
    }
  }

  /** Whether a cut would show in a database that opened without damage. */
  public static boolean declaresItsLength(InputFile file) {
    return Db3Damage.hasPageCount(file);
  }

  /**
   * Takes over a file and the connection to it. Damage among the messages is described, not thrown.
   */
  public static Db3File open(InputFile file, Database database) {
    String damage = null;
    try {
      damage = Db3Damage.ofJournals(file.path());
      damage = damage != null ? damage : Db3Damage.ofLength(file);
      return new Db3File(file, database, damage);
    } catch (SQLException e) {
      database.close();
      throw damage != null ? new DamageException(damage) : Db3Damage.in(file, "in its tables", e);
    } catch (RuntimeException e) {
      database.close();
      throw damage != null && e instanceof DamageException ? new DamageException(damage) : e;
    }
  }

  @Override
  public RecordingInfo info() {
    return info;
  }

  @Override
  public List<? extends Block> blocks() {
    return messages.blocks();
  }

  @Override
  public BlockLoader loader() {
    return (blockIndex, into, _) -> messages.load(blockIndex, into);
  }

  @Override
  public BlockLoader auditingLoader() {
    return new BlockLoader() {
      @Override
      public void load(int blockIndex, FrameTable into, NativeBuffer scratch) {
        messages.load(blockIndex, into);
      }

      @Override
      public void finish(NativeBuffer scratch) {
        requireIntegrity();
      }
    };
  }

  /** SQLite has no checksums, but its index of times is a second record of which rows there are. */
  private void requireIntegrity() {
    try {
      String finding = String.join(" ", database.texts("PRAGMA integrity_check(1)"));
      Db3Damage.requireReadable(file);
      if (!finding.equals("ok")) {
        throw Db3Damage.in(
            file, "in its structure", "SQLite reports " + finding.replace('\n', ' '));
      }
    } catch (SQLException e) {
      throw Db3Damage.in(file, "in its structure", e);
    }
  }

  @Override
  public void close() {
    try (file) {
      database.close();
    }
  }
}
