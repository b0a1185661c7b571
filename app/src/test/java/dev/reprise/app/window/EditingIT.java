package dev.reprise.app.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.app.Cli;
import dev.reprise.app.session.WindowRequest;
import dev.reprise.app.settings.Settings;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.report.ViolationText;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Lane;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Tolerances and two recordings, from the window to the command line. */
class EditingIT extends WindowFixture {

  /** Runs what "Copy as command" gives, in a shell. */
  private Cli.Result runCopiedCommand() throws Exception {
    command("copy as command");
    AtomicReference<String> line = new AtomicReference<>();
    interact(() -> line.set(Clipboard.getSystemClipboard().getString()));
    Cli cli = new Cli(folder);
    String reprise = cli.command().command().stream().map(Shell::quote).collect(joining(" "));
    return cli.run(
        new ProcessBuilder("bash", "-c", "reprise() { " + reprise + " \"$@\"; }; " + line.get()));
  }

  @Test
  void looseningARuleTurnsTheVerdictAndTheSavedFilePassesHeadless() throws Exception {
    Path workspace = record("perception", "perception_min", null, TimeUnit.SECONDS.toNanos(1));
    Path file = workspace.resolve("tolerance.yaml");
    String before = Files.readString(file);
    edit(workspace.resolve("graphs/perception_min.yaml"), "shift_px: 0", "shift_px: 8");
    interact(
        () ->
            session
                .opener()
                .start(
                    new WindowRequest(
                        recording(),
                        workspace,
                        true,
                        null,
                        file,
                        false,
                        WindowRequest.Flags.NONE)));
    await(
        () ->
            text("#badge").equals("DATA DIVERGED · exit 1")
                && lookup("#tolerance-bound").queryTextInputControl().getText().equals("0.5"));
    assertThat(ViolationText.all(session.inspection().verdict()).getFirst().detail())
        .contains("worst value 0.42857142857142855 vs threshold 0.5");

    clickOn("#tolerance-bound").type(KeyCode.END, KeyCode.BACK_SPACE).write("4");
    await(() -> text("#badge").equals("PASS · exit 0 · unsaved rules"));
    assertThat(text("#sentence")).contains("within tolerance");
    assertThat(file).hasContent(before);

    clickOn("#tolerance-save");
    await(() -> text("#badge").equals("PASS · exit 0"));
    assertThat(file).hasContent(before.replace("min_iou: 0.5", "min_iou: 0.4"));
    assertThat(runCopiedCommand().expect(0).err()).contains("matched within tolerance");

    Files.writeString(file, before);
    run();
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");
  }

  @Test
  void aRecordingsOwnTolerancesGiveOneVerdictHereAndHeadless() throws Exception {
    Path workspace = record("perception", "perception_min", null, TimeUnit.SECONDS.toNanos(1));
    Path other = Files.copy(recording(), folder.resolve("other.mcap"));
    Path own =
        Files.copy(workspace.resolve("tolerance.yaml"), folder.resolve("base.tolerance.yaml"));
    edit(workspace.resolve("graphs/perception_min.yaml"), "shift_px: 0", "shift_px: 1");
    interact(() -> session.opener().start(new WindowRequest(recording(), workspace, true)));
    await(() -> text("#badge").equals("PASS · exit 0"));
    assertThat(session.tolerances().fileProperty().get()).isEqualTo(own);
    assertThat(session.status().noticeProperty().get()).contains("own tolerances");

    Cli cli = new Cli(workspace);
    assertThat(cli.run(recording().toString(), "--verify").expect(0).err())
        .contains("base.tolerance.yaml");
    Path report = folder.resolve("report.json");
    cli.run(recording().toString(), "--verify", "--exact", "--report", report.toString()).expect(1);
    assertThat(report).content().contains("--verify --exact");

    interact(() -> session.opener().open(other));
    await(() -> text("#badge").equals("NOT JUDGED"));
    run();
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");
  }

  @Test
  void twoRealRecordingsCompareAndRealign() throws Exception {
    DiffRequest flights =
        DiffRequest.plain(Path.of(Cli.recording("drone_yx1")), Path.of(Cli.recording("drone_yx2")));
    interact(() -> session.opener().open(flights));
    await(() -> text("#badge").equals("DATA DIVERGED · exit 1"));

    Lane anchor =
        session.inspection().lanes().stream()
            .filter(lane -> lane.name().equals("/cf_command"))
            .findFirst()
            .orElseThrow();
    interact(() -> session.inspection().selection().select(EventRef.at(anchor, Side.BASELINE, 0)));
    command("align on");
    await(
        () ->
            session.inspection().verdict() != null
                && session.inspection().verdict().subject() instanceof DiffSubject diff
                && diff.pairing().contains("/cf_command"));
    assertThat(runCopiedCommand().expect(1).err().lines())
        .containsSubsequence(TextReport.lines(session.inspection().verdict()));
  }

  @Test
  void theEmptyWindowOffersTheDemoAndRemembersThemeAndPanes() throws Exception {
    clickOn("Try the demo");
    await(() -> text("#frame-heading").contains("frame 99"));
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");
    Path demo = session.runs().workspaceProperty().get().root();

    write("?");
    assertThat(lookup("#key-help").tryQuery()).isPresent();
    type(KeyCode.ESCAPE);
    command("dark");
    push(KeyCode.SHORTCUT, KeyCode.E);
    settings.write(folder.resolve("window.properties"));
    Settings later = Settings.read(folder.resolve("window.properties"));
    assertThat(later.flag("dark", false)).isTrue();
    assertThat(later.text("layout.comparison")).contains("tolerances");
    assertThat(later.recentFiles()).containsExactly(demo.resolve("base.mcap"));
    closeWindow();
    OutputFiles.deleteTree(demo);
  }
}
