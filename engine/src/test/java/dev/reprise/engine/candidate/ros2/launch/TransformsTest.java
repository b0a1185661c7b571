package dev.reprise.engine.candidate.ros2.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransformsTest {
  private static final MessageType TYPE = TypeCatalog.builtIn().resolve("tf2_msgs/TFMessage");

  private static byte[] message(String... children) {
    List<Object[]> transforms = new ArrayList<>();
    for (String child : children) {
      transforms.add(
          FieldBinding.bind(TypeCatalog.builtIn().resolve("geometry_msgs/TransformStamped"), null));
      transforms.getLast()[1] = child;
    }
    return CdrEncoder.forRos(TYPE).encode(new Object[] {transforms}, 0, 0);
  }

  @Test
  void onlyTheWithheldChildFramesAreTakenOut() {
    byte[] mixed = message("/odom", "base_link", "odom");
    assertThat(Transforms.keeping(child -> !child.equals("odom"), mixed))
        .isEqualTo(message("base_link"));
    assertThat(Transforms.keeping(_ -> true, mixed)).isEqualTo(mixed);
    assertThat(Transforms.keeping(_ -> false, mixed)).isNull();
  }
}
