package dev.reprise.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.app.Cli;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.recording.index.FireLinks;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.DeliveryVerdict;
import dev.reprise.engine.report.Report;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Lane;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeliveryLogWindowIT extends WindowFixture {
  private static final Path LOGS =
      Cli.ROOT.resolve("engine/src/test/resources/dev/reprise/engine/recording/delivery");

  @Test
  void showsThreadsAndEntitiesAndOpensOnTheCulprit() throws Exception {
    Path log =
        Files.copy(LOGS.resolve("governor-cpp.rdl.mcap"), folder.resolve("governor.rdl.mcap"));
    interact(() -> session.opener().open(log));
    await(() -> text("#badge").equals("NOT JUDGED"));
    assertThat(session.inspection().lanes())
        .extracting(Lane::name)
        .contains("thread 0", "thread 1", "/clock", "0.1 s timer");

    Path replayed =
        Files.copy(LOGS.resolve("governor-cpp-changed.rdl.mcap"), folder.resolve("replayed.mcap"));
    try (ProcessReplay replay = ProcessReplay.stored(log, replayed, QUIET)) {
      CheckReport report =
          Report.of(
              replay.judgeBy(null),
              Check.of(log, CheckOptions.of(null, null).withFiles(null, replayed))
                  .provenance(List.of()));
      Files.write(DeliveryVerdict.beside(log), Json.prettyBytes(DeliveryVerdict.of(log, report)));
    }
    interact(() -> session.opener().open(log));
    await(
        () ->
            session.inspection().verdict() != null && !session.checks().busyProperty().getValue());
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");
    EventRef culprit = session.inspection().selection().event();
    assertThat(culprit.fails()).isTrue();
    FireLinks links = session.inspection().baseline().index().links();
    FireLinks.Fire window = links.writer(culprit.lane().name(), culprit.index());
    assertThat(links.reads(window.node(), window.fireIndex()))
        .extracting(FireLinks.Link::topic)
        .contains("0.1 s timer");
  }
}
