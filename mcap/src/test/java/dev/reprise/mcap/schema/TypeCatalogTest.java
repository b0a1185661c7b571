package dev.reprise.mcap.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeCatalogTest {
  @TempDir Path folder;

  private void file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private TypeCatalog workspace() {
    return TypeCatalog.builtIn().withWorkspace(folder.resolve("schemas"));
  }

  private static List<String> fieldsOf(MessageType type) {
    return type.fields().stream()
        .map(field -> field.type().describe() + " " + field.name())
        .toList();
  }

  @Test
  void everyBuiltInTypeSurvivesItsText() {
    assertThat(TypeCatalog.builtIn().names())
        .hasSize(279)
        .allSatisfy(
            name -> {
              MessageType type = TypeCatalog.builtIn().resolve(name);
              assertThat(MsgText.parse(name, MsgText.of(type))).isEqualTo(type);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sensor_msgs/Imu",
        "sensor_msgs/msg/Imu",
        "sensor_msgs::Imu",
        "sensor_msgs::msg::dds_::Imu_",
        "Imu"
      })
  void acceptsEverySpellingOfAName(String name) {
    assertThat(workspace().resolve(name).name()).isEqualTo("sensor_msgs/Imu");
  }

  @Test
  void explainsUnknownAndAmbiguousNames() {
    assertThatThrownBy(() -> workspace().resolve("sensor_msgs/LaserScn"))
        .hasMessage(
            "unknown type `sensor_msgs/LaserScn` (did you mean `sensor_msgs/LaserScan`,"
                + " `sensor_msgs/LaserEcho`?)");
    assertThatThrownBy(() -> workspace().resolve("Pose2D"))
        .hasMessageContaining("geometry_msgs/Pose2D or vision_msgs/Pose2D");
  }

  @Test
  void listsYamlFilesThatDefineNothing() throws IOException {
    file("schemas/blank.yaml", "");
    file("schemas/begun.yaml", "schemas:");
    file("schemas/whole.yaml", "schemas: {One: {fields: {bool b: }}}");
    assertThat(workspace().emptyWorkspaceFiles())
        .map(file -> String.valueOf(file.getFileName()))
        .containsExactly("begun.yaml", "blank.yaml");
  }

  @Test
  void namesTypesByWhereTheirFilesAre() throws IOException {
    file(
        "schemas/a/msg/One.msg",
        "\uFEFFHeader header\r\nTwo\ttwo # note\r\nPoint point\r\ntime at\r\n");
    file("schemas/a/Two.msg", "bool b");
    file("schemas/Two.msg", "int8 i");
    file(
        "schemas/more.yaml",
        """
        schemas:
          Three:
            description: x
            fields:
              f64[] a:
              u16 b: note
              Two c:
        """);
    assertThat(workspace().workspaceNames())
        .containsExactlyInAnyOrder("a/One", "a/Two", "Two", "Three");
    assertThat(fieldsOf(workspace().resolve("a/One")))
        .containsExactly(
            "std_msgs/Header header",
            "a/Two two",
            "geometry_msgs/Point point",
            "builtin_interfaces/Time at");
    assertThat(fieldsOf(workspace().resolve("Three")))
        .containsExactly("float64[] a", "uint16 b", "Two c");
  }

  @Test
  void refusesATypeDefinedTwice() throws IOException {
    file("schemas/a/msg/T.msg", "bool b");
    file("schemas/a/T.msg", "bool b");
    assertThatThrownBy(this::workspace)
        .isInstanceOf(SchemaException.class)
        .hasMessageContaining("`a/T` is already defined");
  }

  @Test
  void aBrokenTypeNamesItsLineAndSparesTheOthers() throws IOException {
    file("schemas/Bad.msg", "# note\nflaot64 x");
    file("schemas/Good.msg", "bool b");
    TypeCatalog catalog = workspace();
    assertThatThrownBy(() -> catalog.resolve("Bad"))
        .hasMessageContainingAll("Bad.msg:2: unknown type `flaot64`", "`float64`");
    assertThat(fieldsOf(catalog.resolve("Good"))).containsExactly("bool b");
  }

  @Test
  void theWorkspaceWinsOverRosAndRosOverBuiltIn() throws IOException {
    file("schemas/std_msgs/Bool.msg", "bool workspace");
    file("ros/share/std_msgs/msg/Bool.msg", "bool ros");
    file("ros/share/std_msgs/msg/Char.msg", "Bool inner");
    file("under/share/std_msgs/msg/Char.msg", "bool overlaid");
    String ament = folder.resolve("ros") + File.pathSeparator + folder.resolve("under");
    for (TypeCatalog catalog :
        List.of(
            workspace().withRosInstall(ament),
            TypeCatalog.builtIn().withRosInstall(ament).withWorkspace(folder.resolve("schemas")))) {
      assertThat(fieldsOf(catalog.resolve("std_msgs/Bool"))).containsExactly("bool workspace");
      assertThat(MsgText.ownLines(catalog.resolve("std_msgs/Char")))
          .isEqualTo("std_msgs/Bool inner\n");
    }
  }

  @Test
  void refusesATypeThatContainsItself() throws IOException {
    file("schemas/A.msg", "B[] b");
    file("schemas/B.msg", "A a");
    assertThatThrownBy(() -> workspace().resolve("A"))
        .hasMessageContaining("B.msg:1: `A` contains itself (A > B > A)");
  }

  @Test
  void allows64LevelsAndNoMore() throws IOException {
    file("schemas/T1.msg", "bool b");
    for (int level = 2; level <= 65; level++) {
      file("schemas/T" + level + ".msg", "T%d a\nT%d b".formatted(level - 1, level - 1));
    }
    TypeCatalog catalog = workspace();
    assertThatThrownBy(() -> catalog.resolve("T65")).hasMessageContaining("more than 64 levels");
    assertThat(NestedTypes.of(catalog.resolve("T64")).size()).isEqualTo(64);
    assertThatThrownBy(() -> catalog.resolve("T65")).hasMessageContaining("more than 64 levels");
  }

  @Test
  void theFingerprintFollowsTheText() throws IOException {
    file("schemas/T.msg", "bool b");
    String before = workspace().fingerprint();
    assertThat(workspace().fingerprint()).isEqualTo(before);
    file("schemas/T.msg", "bool c");
    assertThat(workspace().fingerprint()).isNotEqualTo(before);
  }
}
