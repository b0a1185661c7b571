package dev.reprise.mcap.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.TypeHash;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class TypeHashTest {
  @Test
  void isRos2sForAString() {
    assertThat(TypeHash.of(TypeCatalog.builtIn().resolve("std_msgs/String")))
        .isEqualTo("RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18");
  }

  @Test
  void isWhatRosbag2Recorded() {
    SoftAssertions all = new SoftAssertions();
    int compared = 0;
    for (Path file :
        List.of(
            Frames.outsideData("robots").resolve("nav2_turtlebot.mcap"),
            Frames.outsideData("recordings").resolve("drone_yx1/yx1bag_0.mcap"),
            Frames.outsideData("recordings").resolve("rosbag2_topics_and_services.mcap"))) {
      try (Recording recording = Recordings.open(file)) {
        Decoders decoders = Decoders.of(recording, TypeCatalog.builtIn());
        for (Channel channel : recording.info().channels()) {
          String stated = channel.metadata().getOrDefault("topic_type_hash", "");
          Decoder decoder = decoders.forChannel(channel).decoder();
          if (stated.startsWith(TypeHash.PREFIX) && decoder != null) {
            all.assertThat(TypeHash.of(decoder.type())).as(decoder.type().name()).isEqualTo(stated);
            compared++;
          }
        }
      }
    }
    all.assertAll();
    assertThat(compared).isGreaterThan(10);
  }
}
