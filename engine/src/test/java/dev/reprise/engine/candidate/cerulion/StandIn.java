package dev.reprise.engine.candidate.cerulion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A workspace of Rust nodes, and a scripted {@code cerulion} to run in it. The script lists the
 * files that steer it.
 */
public final class StandIn {
  private final Path folder;

  public StandIn(Path folder) throws IOException {
    this.folder = folder;
    Files.createDirectories(workspace().resolve("graphs"));
    Files.writeString(
        Files.createDirectories(workspace().resolve("nodes/planner")).resolve("Cargo.toml"),
        "[package]\n");
    Files.createDirectories(file(""));
    Path program = Files.createDirectories(binFolder()).resolve("cerulion");
    try (InputStream script = requireNonNull(StandIn.class.getResourceAsStream("cerulion"))) {
      Files.copy(script, program);
    }
    assertThat(program.toFile().setExecutable(true)).isTrue();
  }

  /** The report of a run of 10 steps in which every topic matched. */
  public static ObjectNode passingReport(int topics) {
    return Json.parseObject(
            """
            {"passed": true, "node_failures": [], "ticks_replayed": 10, "topics_checked": %d, "topics_passed": %d,
             "violations": [], "trace_divergence": null, "env_divergence": [], "recorder": null,
             "record_health": {"status": "absent"}, "read_log": {"status": "inert"},
             "coordination": {"mode": "lockstep", "inferred": false}, "divergence_classes": [], "report_version": 1}
            """
                .formatted(topics, topics)
                .getBytes(UTF_8))
        .orElseThrow();
  }

  public Path workspace() {
    return folder.resolve("workspace");
  }

  /** To put on PATH. */
  public Path binFolder() {
    return folder.resolve("bin");
  }

  public Path file(String name) {
    return workspace().resolve(".stand-in").resolve(name);
  }

  public void set(String name, Object content) throws IOException {
    Files.writeString(file(name), content.toString());
  }
}
