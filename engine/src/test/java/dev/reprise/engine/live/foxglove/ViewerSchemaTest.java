package dev.reprise.engine.live.foxglove;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ViewerSchemaTest {
  private static Channel channel(String encoding, String schemaEncoding, String text) {
    return new Channel(
        0, "/t", encoding, new Schema("p/msg/T", schemaEncoding, text.getBytes(UTF_8)), Map.of());
  }

  @Test
  void viewersGetNamesThatRos2AllowsAndOurOwnClientTheRecordedOnes() {
    Channel recorded =
        channel(
            "cdr",
            "ros2msg",
            """
            uint8 fastMode = 1  # someComment here
            float64 UNSET=nan
            float64 maxSpeed nan
            float64 max_speed 2.5
            p/Inner[<=2] K
            ====
            MSG: p/msg/Inner
            string maxSpeed "a $1"
            """);
    JsonNode advertised = Protocol.parse(Protocol.advertise(List.of(recorded))).at("/channels/0");
    assertThat(advertised.get("schema").asText())
        .isEqualTo(
            """
            uint8 FAST_MODE = 1  # someComment here

            float64 max_speed_2
            float64 max_speed 2.5
            p/Inner[<=2] k
            ====
            MSG: p/Inner
            string max_speed "a $1"
            """);
    assertThat(Protocol.channel(0, advertised)).isEqualTo(recorded);
  }

  @Property(seed = "14", tries = 200)
  void everyNameComesOutAllowedAndDistinct(
      @ForAll @Size(min = 1, max = 8)
          Set<@Chars({'a', 'A', 'b', '_', '2'}) @StringLength(min = 1, max = 4) String> names) {
    String served =
        ViewerSchema.of(names.stream().map(name -> "int8 " + name).collect(joining("\n")));
    assertThat(served.lines())
        .hasSameSizeAs(names)
        .doesNotHaveDuplicates()
        .allMatch(line -> line.matches("int8 [a-z](_?[a-z0-9])*"));
    assertThat(ViewerSchema.of(served)).isEqualTo(served);
  }

  @Test
  void theServerNamesARosDistributionOnlyForRosFrames() {
    Map.of("cdr", "humble", "ros1", "noetic", "json", "")
        .forEach(
            (encoding, distribution) ->
                assertThat(
                        Protocol.parse(
                                Protocol.serverInfo("n", "s", List.of(channel(encoding, "", ""))))
                            .at("/metadata/ROS_DISTRO")
                            .asText())
                    .isEqualTo(distribution));
  }
}
