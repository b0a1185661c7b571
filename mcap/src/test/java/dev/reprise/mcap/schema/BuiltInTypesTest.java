package dev.reprise.mcap.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.schema.RecordedTypes.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltInTypesTest {
  private static final Path RESOURCES =
      Path.of("src/main/resources/dev/reprise/mcap/schema/builtin");

  private static List<MessageType> forms(Origin origin, String name) {
    return RecordedTypes.candidates(TypeCatalog.builtIn(), origin, name, "");
  }

  @Test
  void everyMessageOfEveryResourceIsFoundAndSurvivesItsText() throws IOException {
    int checked = 0;
    try (Stream<Path> files = Files.walk(RESOURCES)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".msgs")).toList()) {
        boolean ros1 = file.getParent().endsWith("ros1");
        for (MsgSection section : MsgSection.ofSchema("", Files.readString(file, UTF_8))) {
          for (MsgSection message : DerivedMessages.expand(section)) {
            String name = message.name();
            List<MessageType> forms = forms(ros1 ? Origin.ROS1 : Origin.AFTER_HUMBLE, name);
            long fieldCount =
                message.text().lines().filter(line -> line.matches("\\S+ [^=]+")).count();
            assertThat(forms).as(name).anyMatch(form -> form.fields().size() == fieldCount);
            for (MessageType form : forms) {
              assertThat(
                      ros1
                          ? Ros1Text.of(Ros1Text.parse(name, Ros1Text.of(form)))
                          : MsgText.of(MsgText.parse(name, MsgText.of(form))))
                  .isEqualTo(ros1 ? Ros1Text.of(form) : MsgText.of(form));
            }
            checked++;
          }
        }
      }
    }
    assertThat(checked).isGreaterThan(1000);
  }

  @Test
  void aBareNameMeansTheCoreOrWorkspaceTypeBeforeAnyOther(@TempDir Path schemas)
      throws IOException {
    Files.writeString(Files.createDirectories(schemas.resolve("p")).resolve("Marker.msg"), "");
    TypeCatalog types = TypeCatalog.builtIn().withWorkspace(schemas);
    assertThat(Stream.of("Pose", "String", "Marker", "Log").map(name -> types.resolve(name).name()))
        .containsExactly("geometry_msgs/Pose", "std_msgs/String", "p/Marker", "rcl_interfaces/Log");
  }

  @Test
  void onlyAStandardTypeThatGrewHasGainedFields() {
    List<MessageType> range = forms(Origin.HUMBLE_OR_OLDER, "sensor_msgs/Range");
    assertThat(RecordedTypes.onlyGainedFields(range.getFirst(), range.getLast())).isTrue();
    MessageType cut = MsgText.parse("sensor_msgs/Range", "float32 min_range");
    assertThat(RecordedTypes.onlyGainedFields(cut, range.getLast())).isFalse();
    List<MessageType> renamed = forms(Origin.AFTER_HUMBLE, "vision_msgs/ObjectHypothesis");
    assertThat(RecordedTypes.onlyGainedFields(renamed.getLast(), renamed.getFirst())).isFalse();
  }
}
