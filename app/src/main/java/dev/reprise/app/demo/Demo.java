package dev.reprise.app.demo;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.mcap.container.mcap.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A scratch copy of the obstacle example. It is left in place, for the user to go on with. */
public record Demo(Path workspace) {
  private static final String GRAPH = "obstacle_avoidance";
  private static final String CONTROLLER = "nodes/safety_controller/SafetyController.java";
  private static final List<String> FILES =
      List.of("graphs/" + GRAPH + ".yaml", "nodes/laser_scanner/LaserScanner.java", CONTROLLER);

  public static Demo inScratchFolder() {
    try {
      Path workspace = Files.createTempDirectory("reprise-demo-");
      for (String file : FILES) {
        try (InputStream content = Demo.class.getResourceAsStream("workspace/" + file)) {
          OutputFiles.replace(workspace.resolve(file), requireNonNull(content).readAllBytes());
        }
      }
      return new Demo(workspace);
    } catch (IOException failure) {
      throw RepriseException.cannot("make the demo's folder", failure);
    }
  }

  /** Ready for a resim that diverges. */
  public static Demo recordedAndChanged(RunControl control) {
    Demo demo = inScratchFolder();

    demo.record(control);
    demo.changeController();
    return demo;
  }

  public Path recording() {
    return workspace.resolve("base.mcap");
  }

  public void record(RunControl control) {
    // The window shows the edit as a diff from git.
    Revision.startIn(new Workspace(workspace));
    NodeFailure failure =
        new GraphRun(
                new Workspace(workspace),
                GRAPH,
                true,
                null,
                recording(),
                Compression.NONE,
                0,
                TimeUnit.SECONDS.toNanos(8),
                RunPlan.DEFAULT_NODE_TIMEOUT_NS)
            .run(control)
            .failure();
    if (failure != null) {
      throw new RepriseException(ExitCode.NODE_FAILED, failure.describe());
    }
  }

  public void changeController() {
    Path source = workspace.resolve(CONTROLLER);
    try {
      Files.writeString(source, Files.readString(source).replace("0.3", "0.25"));
    } catch (IOException failure) {
      throw RepriseException.cannot("change " + source, failure);
    }
  }
}
