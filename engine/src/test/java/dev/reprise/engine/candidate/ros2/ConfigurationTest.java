package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.recording.delivery.ClockReads;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.RosProcess;
import dev.reprise.engine.recording.delivery.Threads;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurationTest {
  private static final String INSTALLED = "/robot/install/share/nav/config/p.yaml";

  @TempDir Path folder;
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final Map<String, byte[]> launchFiles = new LinkedHashMap<>();
  private final Map<String, Long> sources = new LinkedHashMap<>();
  private ProcessOptions options = ProcessOptions.DEFAULT;

  @Test
  void aFileIsFoundAgainInItsPackage() throws IOException {
    files.put(INSTALLED, yaml("gain: 1.0"));
    assertThatThrownBy(this::today).hasMessageContaining(INSTALLED, "--recorded-parameters");
    save("install/share/nav/config/p.yaml", "gain: 2.0");
    assertThat(today()).isEqualTo(Map.of("gain", 2.0));
    options = new ProcessOptions(true, false, List.of());
    assertThat(today()).isEqualTo(Map.of("gain", 1.0));
  }

  @Test
  void aFileIsFoundAgainRelativeToTheWorkingFolder() throws IOException {
    files.put("config/a.yaml", yaml("a: 1"));
    files.put("/robot/checkout/config/b.yaml", yaml("b: 1"));
    save("config/a.yaml", "a: 2");
    save("config/b.yaml", "b: 3");
    assertThat(today()).isEqualTo(Map.of("a", 2L, "b", 3L));
  }

  @Test
  void aTemporaryCopyFollowsTheFileThatTheLaunchRead() throws IOException {
    files.put("/tmp/tmpab12cd_3", yaml("gain: 1.0, old: 1, use_sim_time: true"));
    assertThatThrownBy(this::today).hasMessageContaining("temporary copy");

    launchFiles.put(INSTALLED, yaml("gain: 1.0, old: 1, use_sim_time: false"));
    save("install/share/nav/config/p.yaml", "gain: 2.0, new: [a, '1'], use_sim_time: false");
    assertThat(today())
        .isEqualTo(Map.of("gain", 2.0, "new", List.of("a", "1"), "use_sim_time", true));

    save("install/share/nav/config/p.yaml", "gain: 1.0, old: 1");
    assertThatThrownBy(this::today).hasMessageContaining("use_sim_time", "a value of its own");
  }

  @Test
  void anUneditedLaunchFilesOwnValuesStayAsRecorded() throws IOException {
    files.put("/tmp/launch_params_x81", yaml("gain: 1.0"));
    assertThat(today()).isEqualTo(Map.of("gain", 1.0));
  }

  @Test
  void anEditedLaunchIsAskedAgainOrRefused() throws IOException {
    String launch = "/robot/checkout/robot.launch.py";
    sources.put(launch, LaunchSources.hashOf(yaml("gain: 1.0")));
    assertThat(editedLaunch(launch)).as("missing, but it gave no values").isEmpty();
    files.put("/tmp/launch_params_x81", yaml("gain: 1.0"));
    assertThatThrownBy(() -> editedLaunch(launch)).hasMessageContaining("cannot be found");

    save("robot.launch.py", "gain: 1.0");
    assertThat(editedLaunch(launch)).isEmpty();
    save("robot.launch.py", "gain: 2.0");
    assertThatThrownBy(() -> editedLaunch(launch))
        .hasMessageContainingAll("has changed", "in no package");
    assertThatThrownBy(() -> editedLaunch("nav", "a.py", "launch-prefix:=sh"))
        .hasMessageContaining("has changed");
    save("maps/a.yaml", "");
    assertThat(
            editedLaunch(
                    "--debug", "nav", "a.py", "map:=/robot/checkout/maps/a.yaml", "topic:=/maps")
                .map(LaunchFile::words))
        .contains(List.of("nav", "a.py", "map:=" + folder.resolve("maps/a.yaml"), "topic:=/maps"));
  }

  @Test
  void aPathBesideTheWorkingFolderIsFoundInAClone() throws IOException {
    save("config/a.yaml", "");
    RecordedPaths paths =
        new RecordedPaths("/robot/checkout/tests", folder.resolve("tests"), _ -> Optional.empty());
    assertThat(paths.today("/robot/checkout/config/a.yaml"))
        .isEqualTo(folder.resolve("config/a.yaml"));
    assertThat(paths.today("/config/a.yaml")).isEqualTo(Path.of("/config/a.yaml"));
  }

  @Test
  void aComponentGetsEditsAndOverrides() throws IOException {
    launchFiles.put(INSTALLED, yaml("gain: 1.0, limits: {x: 1}"));
    save("install/share/nav/config/p.yaml", "gain: 1.0, limits: {x: 2}");
    Map<String, Object> loaded = Map.of("gain", 1.0, "limits.x", 1L, "inline", "a");
    assertThat(configuration().forComponent("/robot/n", loaded))
        .isEqualTo(Map.of("gain", 1.0, "limits.x", 2L, "inline", "a"));
    assertThat(configuration().forComponent("/other", loaded)).isEqualTo(loaded);
    assertThat(configuration("--ros-args", "-p", "gain:=50.0").forComponent("/other", loaded))
        .containsEntry("gain", 50.0);
  }

  @Test
  void aLoadRequestKeepsEveryKindOfValue() {
    Map<String, Object> values =
        Map.of(
            "a",
            true,
            "b",
            2L,
            "c",
            0.5,
            "d",
            "x",
            "e",
            List.of(true),
            "f",
            List.of(1L, 2L),
            "g",
            List.of(0.5),
            "h",
            List.of("x"));
    LoadRequest request =
        new LoadRequest("p", "p::C", "n", "/", 0, List.of("a:=b"), values, Map.of("i", true));
    assertThat(LoadRequest.decode(MemorySegment.ofArray(request.encode()))).isEqualTo(request);
  }

  private static byte[] yaml(String values) {
    return ("n:\n  ros__parameters: {" + values + "}\n").getBytes(UTF_8);
  }

  private void save(String path, String values) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.write(folder.resolve(path), yaml(values));
  }

  private Map<String, Object> today() throws IOException {
    List<String> ros = configuration().rosArguments(Files.createTempDirectory(folder, "run"));
    return Configuration.valuesOf(new RosArguments(List.of(), ros)).forNode("/n");
  }

  private Configuration configuration(String... given) {
    DeliveryLog log = log(List.of());
    return new Configuration(log, RosArguments.of(List.of(given)), options, filesOf(log), null);
  }

  private Optional<LaunchFile> editedLaunch(String... words) {
    DeliveryLog log = log(List.of(words));
    return new LaunchSources(log, filesOf(log)).launchIfEdited();
  }

  private ParameterFiles filesOf(DeliveryLog log) {
    return new ParameterFiles(
        log.process(),
        new RecordedPaths("/robot/checkout", folder, _ -> Optional.of(folder.resolve("install"))));
  }

  private DeliveryLog log(List<String> launchWords) {
    List<String> arguments = new ArrayList<>(List.of("--ros-args"));
    files.keySet().forEach(path -> arguments.addAll(List.of("--params-file", path)));
    RosProcess process =
        new RosProcess(
            "nav",
            "n",
            "humble",
            "",
            arguments,
            files,
            launchFiles,
            "/robot/checkout",
            launchWords,
            sources,
            Map.of());
    return new DeliveryLog(
        folder,
        false,
        process,
        Set.of("/n"),
        Map.of(),
        List.of(),
        List.of(),
        null,
        "",
        Threads.UNKNOWN,
        Map.of(),
        ClockReads.NONE);
  }
}
