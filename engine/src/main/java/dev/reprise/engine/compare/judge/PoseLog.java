package dev.reprise.engine.compare.judge;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.metric.PosePair;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The paired poses of a whole run. All but the latest few megabytes go to a temporary file. */
final class PoseLog implements Iterable<PoseLog.Entry>, AutoCloseable {
  private static final int ENTRY_BYTES =
      2 * (3 * Long.BYTES + 2 * Integer.BYTES + 7 * Double.BYTES);
  private static final int FIRST_BYTES = 64 * ENTRY_BYTES;
  private static final int BLOCK_BYTES = 256 * FIRST_BYTES;

  record Entry(FrameRef baseline, FrameRef candidate, PosePair poses) {}

  private final List<@Nullable String> nodes = new ArrayList<>();
  private ByteBuffer latest = ByteBuffer.allocate(FIRST_BYTES);
  private @Nullable FileChannel file;
  private long fileBytes;

  void add(Entry entry) {
    if (latest.position() == BLOCK_BYTES) {
      spill();
    } else if (!latest.hasRemaining()) {
      latest = ByteBuffer.allocate(2 * latest.capacity()).put(latest.flip());
    }
    put(entry.baseline());
    put(entry.candidate());
    put(entry.poses().baseline());
    put(entry.poses().candidate());
  }

  @Override
  public Iterator<Entry> iterator() {
    return new Iterator<>() {
      private ByteBuffer block = ByteBuffer.allocate(0);
      private long readBytes;

      @Override
      public boolean hasNext() {
        return readBytes < fileBytes + latest.position();
      }

      @Override
      public Entry next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        if (!block.hasRemaining()) {
          block = readBytes < fileBytes ? blockAt(readBytes) : latest.duplicate().flip();
        }
        readBytes += ENTRY_BYTES;
        return new Entry(frame(block), frame(block), new PosePair(pose(block), pose(block)));
      }
    };
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private void put(FrameRef frame) {
    if (!nodes.contains(frame.node())) {
      nodes.add(frame.node());
    }
    latest
        .putLong(frame.index())
        .putLong(frame.step())
        .putLong(frame.timeNs())
        .putInt(frame.lengthBytes())
        .putInt(nodes.indexOf(frame.node()));
  }

  private void put(Pose pose) {
    Vector position = pose.position();
    Quaternion turn = pose.orientation();
    latest.putDouble(position.x()).putDouble(position.y()).putDouble(position.z());
    latest.putDouble(turn.x()).putDouble(turn.y()).putDouble(turn.z()).putDouble(turn.w());
  }

  private FrameRef frame(ByteBuffer block) {
    return new FrameRef(
        block.getLong(),
        block.getLong(),
        block.getLong(),
        block.getInt(),
        nodes.get(block.getInt()));
  }

  private static Pose pose(ByteBuffer block) {
    return new Pose(
        new Vector(block.getDouble(), block.getDouble(), block.getDouble()),
        new Quaternion(block.getDouble(), block.getDouble(), block.getDouble(), block.getDouble()));
  }

  private void spill() {
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("reprise", ".poses"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      for (latest.flip(); latest.hasRemaining(); ) {
        fileBytes += file.write(latest, fileBytes);
      }
      latest.clear();
    } catch (IOException failure) {
      throw failed(failure);
    }
  }

  private ByteBuffer blockAt(long fileOffset) {
    ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
    try {
      while (block.hasRemaining()) {
        if (requireNonNull(file).read(block, fileOffset + block.position()) < 0) {
          throw new IOException("the file was cut short");
        }
      }
    } catch (IOException failure) {
      throw failed(failure);
    }
    return block.flip();
  }

  private static RepriseException failed(IOException cause) {
    return RepriseException.cannot(
        "keep a trajectory in " + System.getProperty("java.io.tmpdir"), cause);
  }
}
