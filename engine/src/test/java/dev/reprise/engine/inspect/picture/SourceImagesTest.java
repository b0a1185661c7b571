package dev.reprise.engine.inspect.picture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.testing.Bench;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceImagesTest {
  @TempDir Path root;

  /**
   * The detector works off a backlog, so the image that it reads is ever further from the latest.
   */
  @Test
  void detectionsBelongToTheImageThatTheirFireRead() throws IOException {
    Bench bench =
        new Bench(root)
            .node(
                "camera",
                "Output<sensor_msgs.msg.Image> out; byte shade;",
                "out = node.output(\"out\", sensor_msgs.msg.Image.class);"
                    + " node.trigger(Trigger.everyMillis(10));",
                "out.publish(sensor_msgs.msg.Image.builder().data(new byte[] {shade++}));")
            .node(
                "detector",
                "Input<sensor_msgs.msg.Image> in; Output<Float64> out;",
                """
                in = node.input("in", sensor_msgs.msg.Image.class);
                out = node.output("out", Float64.class);
                node.trigger(Trigger.on(in).throttled(java.time.Duration.ofMillis(30)));
                """,
                "out.publish(Float64.builder().data(in.get().data().get(0)));")
            .filter("tracker", "send(x);")
            .graph(
                "encoding: cdr\nnodes:\n"
                    + Bench.entry("camera", "").replace("std_msgs/Float64", "sensor_msgs/Image")
                    + Bench.entry("detector", "camera/out")
                    + Bench.entry("tracker", "detector/out"));
    bench.record();

    try (IndexedRecording run =
        IndexedRecording.of(
            Recordings.open(bench.baseline()), TypeCatalog.builtIn(), bench.control())) {
      SourceImages reads =
          new SourceImages(run.index(), Cameras.of(run.recording(), run.decoders()));
      SourceImages.Place third = new SourceImages.Place("/g/camera/out", 2);
      assertThat(reads.imageOf("/g/detector/out", 2)).contains(third);
      assertThat(reads.imageOf("/g/tracker/out", 2)).contains(third);
      assertThat(reads.detectionsOf(third, "/g/tracker/out"))
          .contains(new SourceImages.Place("/g/tracker/out", 2));
      assertThat(reads.detectionsOf(new SourceImages.Place("/g/camera/out", 6), "/g/detector/out"))
          .isEmpty();

      FrameRef frame = new FrameRef(2, 6, 70_000_000, 0, "detector");
      Divergence detections =
          new Divergence("/g/detector/out", frame, frame, List.of(), 0, List.of(), "");
      assertThat(Snapshots.imageUnder(run.recording(), detections).orElseThrow().data())
          .endsWith(2);
    }
  }
}
