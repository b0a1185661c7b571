package dev.reprise.engine.live.foxglove;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;

class ProtocolTest {
  @Property(tries = 100, seed = "1")
  void anAdvertisementGivesBackItsChannel(
      @ForAll @AlphaChars String name, @ForAll String text, @ForAll byte[] descriptor) {
    for (Channel channel :
        List.of(
            new Channel(
                3,
                "/" + name,
                "cdr",
                new Schema("T" + name, "ros2idl", text.getBytes(UTF_8)),
                Map.of()),
            new Channel(
                3,
                "/" + name,
                "protobuf",
                new Schema("T" + name, "protobuf", descriptor),
                Map.of()),
            new Channel(3, "/" + name, "json", null, Map.of()))) {
      assertThat(
              Protocol.channel(
                  3, Protocol.parse(Protocol.advertise(List.of(channel))).at("/channels/0")))
          .isEqualTo(channel);
    }
  }
}
