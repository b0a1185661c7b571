package dev.reprise.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.reprise.engine.runtime.link.MessageCodec;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.reprise");

  @Test
  void modulesDependOnlyDownwards() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("mcap")
        .definedBy("dev.reprise.mcap..")
        .layer("node")
        .definedBy("dev.reprise.node..")
        .layer("engine")
        .definedBy("dev.reprise.engine..")
        .layer("views")
        .definedBy("dev.reprise.views..")
        .layer("editor")
        .definedBy("dev.reprise.editor..")
        .layer("app")
        .definedBy("dev.reprise.app..")
        .whereLayer("mcap")
        .mayNotAccessAnyLayer()
        .whereLayer("engine")
        .mayOnlyAccessLayers("mcap", "node")
        .whereLayer("editor")
        .mayOnlyAccessLayers("mcap", "engine", "views")
        .whereLayer("views")
        .mayOnlyAccessLayers("mcap", "engine")
        .check(PRODUCT);
  }

  @Test
  void aGroupOfTheEngineUsesOnlyThoseBelowIt() {
    checkOrder(
        "dev.reprise.engine",
        "check",
        "report",
        "candidate",
        "live",
        "runtime",
        "inspect",
        "compare",
        "recording",
        "workspace",
        "meaning",
        "base");
  }

  @Test
  void aGroupOfMcapUsesOnlyThoseBelowIt() {
    checkOrder("dev.reprise.mcap", "encoding", "container", "schema");
  }

  private static void checkOrder(String module, String... groupsFromTheTop) {
    String[] groups =
        Stream.of(groupsFromTheTop)
            .map(group -> module + "." + group + "..")
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage(module + "..")
        .should()
        .resideInAnyPackage(groups)
        .check(PRODUCT);
    for (int i = 1; i < groups.length; i++) {
      noClasses()
          .that()
          .resideInAPackage(groups[i])
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(Arrays.copyOf(groups, i))
          .check(PRODUCT);
    }
  }

  @Test
  void theNodeApiNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.reprise.node..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.reprise.node..", "java..", "org.jspecify..", "")
        .check(PRODUCT);
  }

  @Test
  void theEngineKnowsNoJavaFx() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.reprise.mcap..", "dev.reprise.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javafx..")
        .check(PRODUCT);
  }

  /** The compiler does not check this, and such a part fails only in a message that has one. */
  @Test
  void everyPartOfAMessageCanBeSent() {
    Set<Class<?>> containers =
        Set.of(List.class, Set.class, Map.class, SortedMap.class, Object.class);
    List<JavaField> parts =
        PRODUCT.stream()
            .filter(type -> type.isAssignableTo(Serializable.class) && !type.isEnum())
            .filter(type -> !type.isAssignableTo(Throwable.class))
            .filter(type -> !type.isAssignableTo(MessageCodec.FrameMessage.class))
            .flatMap(type -> type.getFields().stream())
            .filter(field -> !field.getModifiers().contains(JavaModifier.STATIC))
            .toList();
    assertThat(parts)
        .hasSizeGreaterThan(50)
        .allSatisfy(
            part ->
                assertThat(part.getAllInvolvedRawTypes())
                    .as(part.getFullName())
                    .allMatch(
                        type ->
                            type.isPrimitive()
                                || type.isAssignableTo(Serializable.class)
                                || containers.contains(type.reflect())));
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.reprise.(**)").should().beFreeOfCycles().check(PRODUCT);
  }
}
