package dev.reprise.mcap.container.open;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.McapRecord;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundTripTest {
  @Property(seed = "2", tries = 60)
  void whatIsWrittenIsReadBackInBothOrders(@ForAll Compression compression, @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    Path folder = Files.createTempDirectory("round-trip");
    Path path = folder.resolve("run.mcap");
    Sample sample =
        Sample.write(path, compression, random, random.nextInt(200), 1 + random.nextInt(3000));
    try (Recording recording = Recordings.open(path)) {
      assertThat(recording.info().channels()).isEqualTo(sample.channels());
      assertThat(recording.info().frameCount()).isEqualTo(sample.frames().size());
      assertThat(Reading.of(recording.readAll(FrameOrder.FILE)).clean().lines())
          .isEqualTo(sample.lines(FrameOrder.FILE, _ -> true));
      Reading byTime = Reading.of(recording.readAll(FrameOrder.LOG_TIME)).clean();
      assertThat(byTime.lines()).isEqualTo(sample.lines(FrameOrder.LOG_TIME, _ -> true));
      assertThat(
              byTime.frames().stream()
                  .map(frame -> Reading.line(recording.frameAt(frame.locator()))))
          .containsExactlyElementsOf(byTime.lines());
      Predicate<Channel> odd = channel -> channel.index() % 2 == 1;
      for (FrameOrder order : FrameOrder.values()) {
        assertThat(Reading.of(recording.read(order, odd)).clean().lines())
            .isEqualTo(sample.lines(order, odd));
      }
      assertThat(recording.attachment(Sample.ATTACHMENT).orElseThrow())
          .isEqualTo(sample.attachment());
      assertThat(recording.attachment("absent")).isEmpty();
    } finally {
      Files.delete(path);
      Files.delete(folder);
    }
  }

  @Test
  void rebuildsCerulionsPinnedFilesByteForByte(@TempDir Path folder) throws IOException {
    List<Path> originals = OutsideData.files(OutsideData.folder("cerulion"), ".mcap");
    assertThat(originals).hasSize(3);
    for (Path original : originals) {
      Path copy = folder.resolve(original.getFileName());
      List<Schema> schemas = new ArrayList<>();
      try (McapWriter writer =
          McapWriter.create(
              copy, new WriterOptions("cerulion", "cerulion_bag", Compression.NONE, 4 << 20))) {
        AtomicBoolean inData = new AtomicBoolean(true);
        AllRecords.forEach(
            original,
            record -> {
              switch (record) {
                case McapRecord.DataEnd _ -> inData.set(false);
                case McapRecord.SchemaDefinition schema -> {
                  schemas.add(schema.schema());
                  writer.addSchema(schema.schema());
                }
                case McapRecord.ChannelDefinition channel when inData.get() ->
                    writer.addChannel(
                        channel.topic(),
                        channel.messageEncoding(),
                        schemas.get(channel.schemaId() - 1),
                        channel.metadata());
                case McapRecord.Message message ->
                    writer.write(
                        message.channelId(),
                        message.sequence(),
                        message.logTimeNs(),
                        message.publishTimeNs(),
                        message.data());
                case McapRecord.AttachedFile file ->
                    writer.attach(
                        file.name(),
                        file.mediaType(),
                        file.logTimeNs(),
                        file.createTimeNs(),
                        file.data().toArray(ValueLayout.JAVA_BYTE));
                default -> {}
              }
            });
        writer.finish();
      }
      assertThat(copy).hasSameBinaryContentAs(original);
    }
  }
}
