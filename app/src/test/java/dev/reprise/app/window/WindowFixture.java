package dev.reprise.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.app.Cli;
import dev.reprise.app.session.Services;
import dev.reprise.app.session.Session;
import dev.reprise.app.settings.Settings;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.views.frame.FieldRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import javafx.scene.control.TreeTableView;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** The whole window on the headless platform, with real nodes in their own process. */
abstract class WindowFixture extends ApplicationTest {
  static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});

  final Settings settings = new Settings();
  @TempDir Path folder;
  Services.Cerulion cerulion;
  private final Services services =
      new Services((check, file, control) -> cerulion.verify(check, file, control));
  Session session;
  MainView view;

  @Override
  public void start(Stage stage) {
    session = Session.create(services, Platform::runLater);
    view = new MainView(session, settings);
    view.showIn(stage);
  }

  @AfterEach
  void closeWindow() {
    interact(session::close);
    services.close();
  }

  Path record(String example, String graph, Path input, long durationNs) throws IOException {
    Path workspace = Cli.inExample(example, folder.resolve(example)).folder();
    GraphRun run =
        new GraphRun(
            new Workspace(workspace),
            graph,
            true,
            input,
            recording(),
            Compression.NONE,
            0,
            durationNs,
            RunPlan.DEFAULT_NODE_TIMEOUT_NS);
    assertThat(run.run(QUIET).failure()).isNull();
    return workspace;
  }

  void run() throws TimeoutException {
    clickOn("#run");
    await(() -> !session.checks().busyProperty().getValue());
  }

  /** Through the command palette. */
  void command(String words) {
    push(KeyCode.SHORTCUT, KeyCode.K);
    interact(() -> lookup("#command-search").queryTextInputControl().setText(words));
    type(KeyCode.ENTER);
  }

  Path recording() {
    return folder.resolve("base.mcap");
  }

  Path replayFile() {
    return session.inspection().candidate().run().recording().path();
  }

  String text(String label) {
    return lookup(label).queryLabeled().getText();
  }

  String selectedField() {
    TreeTableView<FieldRow> fields = lookup("#fields").query();
    return fields.getSelectionModel().getSelectedItem().getValue().path();
  }

  static void await(Callable<Boolean> condition) throws TimeoutException {
    WaitForAsyncUtils.waitFor(
        1, TimeUnit.MINUTES, () -> WaitForAsyncUtils.asyncFx(condition).get());
    WaitForAsyncUtils.waitForFxEvents();
  }

  static void edit(Path file, String from, String to) throws IOException {
    String text = Files.readString(file);
    assertThat(text).contains(from);
    Files.writeString(file, text.replace(from, to));
  }
}
