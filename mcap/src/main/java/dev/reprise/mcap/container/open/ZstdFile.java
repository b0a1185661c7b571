package dev.reprise.mcap.container.open;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.block.Block;
import dev.reprise.mcap.container.block.BlockLoader;
import dev.reprise.mcap.container.block.Part;
import dev.reprise.mcap.container.db3.Database;
import dev.reprise.mcap.container.db3.Db3File;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.IoFailures;
import dev.reprise.mcap.container.io.TemporaryFile;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A file that is compressed as a whole, read from an unpacked copy. */
final class ZstdFile implements Part {
  private static final int TRANSFER_BYTES = 128 << 10;

  /** rosbag2 reads this much at a time, and ends the frame only after a read that falls short. */
  private static final int ROSBAG2_READ_BYTES = 128 << 10;

  private final Part unpacked;
  private final RecordingInfo info;

  private ZstdFile(InputFile packed, Part unpacked, @Nullable String damage) {
    this.unpacked = unpacked;
    info =
        unpacked.info().withCompression("zstd").storedAs(packed.path(), packed.sizeBytes(), damage);
  }

  /**
   * Closes {@code packed}. What precedes any damage in the zstd data is kept. A frame that rosbag2
   * never ended is no damage, provided that the content shows itself to be whole.
   */
  static Part open(InputFile packed) {
    try (packed;
        Source source = new Source(Files.newInputStream(packed.path()));
        InputStream in = new ZstdInputStreamNoFinalizer(source)) {
      return unpack(packed, source, in);
    } catch (ZstdIOException e) {
      throw damage(packed, 0, e);
    } catch (IOException e) {
      throw IoFailures.cannot(
          "unpack " + packed.path() + " into the temporary folder",
          Path.of(System.getProperty("java.io.tmpdir")),
          e);
    }
  }

  private static Part unpack(InputFile packed, Source source, InputStream in) throws IOException {
    byte[] head = in.readNBytes(FileKind.HEAD_BYTES);
    FileKind kind = FileKind.of(head);
    if (kind == FileKind.ZSTD || kind == FileKind.OTHER) {
      throw new RecordingException(
          packed.path()
              + " is compressed with zstd, but what it holds is not a recording. Name an MCAP, .db3"
              + " or .bag file.");
    }
    AtomicReference<@Nullable Database> connected = new AtomicReference<>();
    TemporaryFile copy =
        new TemporaryFile(
            Path.of(packed.path() + " (unpacked)"),
            location ->
                connected.set(kind == FileKind.SQLITE ? Database.awaiting(location) : null));
    Database database = connected.get();
    if (database != null) {
      Database.clearWalMode(head);
    }
    String damage = null;
    try {
      copy.append(head, head.length);
      damage = copyRest(packed, in, copy);
      Part unpacked = database == null ? PartFiles.open(copy) : Db3File.open(copy, database);
      boolean onlyUnended =
          source.ended
              && copy.sizeBytes() % ROSBAG2_READ_BYTES == 0
              && unpacked.info().damage() == null
              && (database == null || Db3File.declaresItsLength(copy));
      return new ZstdFile(packed, unpacked, onlyUnended ? null : damage);
    } catch (IOException | RuntimeException e) {
      if (database != null) {
        database.close();
      }
      copy.close();
      if (damage != null && e instanceof RecordingException) {
        throw new RecordingException(damage, e);
      }
      throw e;
    }
  }

  /** Returns the damage at which it stopped, if any. */
  private static @Nullable String copyRest(InputFile packed, InputStream in, TemporaryFile copy)
      throws IOException {
    byte[] transfer = new byte[TRANSFER_BYTES];
    try {
      for (int length = in.read(transfer); length >= 0; length = in.read(transfer)) {
        if (Thread.currentThread().isInterrupted()) {
          throw new RecordingException("Reading " + packed.path() + " was interrupted.");
        }
        copy.append(transfer, length);
      }
      return null;
    } catch (ZstdIOException e) {
      return damage(packed, copy.sizeBytes(), e).getMessage();
    }
  }

  private static DamageException damage(
      InputFile packed, long unpackedBytes, ZstdIOException cause) {
    return new DamageException(
        "%s is cut short or damaged: its %s bytes of zstd data unpack only up to byte %s (%s). Restore it from a sound copy, or record it again. %s"
            .formatted(
                packed.path(),
                packed.sizeBytes(),
                unpackedBytes,
                cause.getMessage(),
                DamageException.RECOVERY));
  }

  @Override
  public RecordingInfo info() {
    return info;
  }

  @Override
  public List<Integer> channelIds() {
    return unpacked.channelIds();
  }

  @Override
  public List<? extends Block> blocks() {
    return unpacked.blocks();
  }

  @Override
  public BlockLoader loader() {
    return unpacked.loader();
  }

  @Override
  public BlockLoader auditingLoader() {
    return unpacked.auditingLoader();
  }

  @Override
  public Optional<byte[]> attachment(String name) {
    return unpacked.attachment(name);
  }

  @Override
  public void close() {
    unpacked.close();
  }

  /** Tells data that ran out from data that is wrong; zstd gives both the same error code. */
  private static final class Source extends FilterInputStream {
    boolean ended;

    Source(InputStream file) {
      super(file);
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws IOException {
      int length = in.read(target, offset, wanted);
      ended |= length < 0;
      return length;
    }
  }
}
