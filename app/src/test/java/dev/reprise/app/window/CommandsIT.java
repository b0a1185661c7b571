package dev.reprise.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javafx.css.PseudoClass;
import javafx.event.Event;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyCombination.ModifierValue;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;

/** What holds for every command and every Tab stop, whichever view they belong to. */
class CommandsIT extends WindowFixture {
  /** These leave the window, or what is open in it. */
  private static final Set<String> NOT_RUN =
      Set.of(
          "Quit",
          "Try the demo",
          "Save tolerances",
          "Check determinism",
          "Open the changed file",
          "Debug this fire");

  private final List<Throwable> thrown = new ArrayList<>();
  private boolean probing;

  @Test
  void everyCommandIsListedAndActsOrExplainsFromTheEmptyWindowAndFromADivergence()
      throws Exception {
    interact(
        () ->
            Thread.currentThread()
                .setUncaughtExceptionHandler((_, failure) -> thrown.add(failure)));
    List<Command> commands = view.commands().all();
    commands.forEach(command -> command.onlyIf(() -> !probing, "reached " + command.name()));
    assertThat(commands).map(command -> command.menu() + command.name()).doesNotHaveDuplicates();
    assertThat(commands.stream().map(Command::combination).filter(Objects::nonNull))
        .doesNotHaveDuplicates();
    assertListed(commands);
    runEach(commands, () -> {});

    land();
    interact(() -> commands.forEach(this::assertKeysReach));
    runEach(commands, session.inspection()::selectFirstDivergence);
    assertThat(thrown).isEmpty();
    assertThat(text("#badge")).doesNotContain("exit 5");
  }

  @Test
  void viewsAreArrangedByKeyboardAndEveryTabStopShowsItsFocus() throws Exception {
    land();
    assertThat(lookup("#tab-plot").query().getPseudoClassStates())
        .map(PseudoClass::getPseudoClassName)
        .contains("selected");
    push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
    push(KeyCode.ALT, KeyCode.SHIFT, KeyCode.DOWN);
    assertThat(onScreen("#tab-bytes").getMinY()).isGreaterThan(onScreen("#fields").getMaxY());
    assertThat(settings.text("layout.comparison")).contains("\"tabs\":[\"bytes\"]");
    Bounds fields = onScreen("#fields");
    push(KeyCode.SHORTCUT, KeyCode.E);
    assertThat(onScreen("#fields")).isNotEqualTo(fields);

    Set<Node> stops = new HashSet<>();
    interact(
        () -> {
          Scene scene = view.getScene();
          while (stops.add(scene.getFocusOwner())) {

            press(KeyCombination.valueOf("Tab"));
            Node stop = scene.getFocusOwner();
            Node ring = scene.lookup("#focus-ring");
            assertThat(ring.isVisible()).as("ring on %s", stop).isTrue();
            assertThat(
                    ring.getBoundsInParent().intersects(stop.localToScene(stop.getLayoutBounds())))
                .isTrue();
          }
        });
    assertThat(stops).map(Node::getId).contains("run", "fields", "divergences", "tab-timeline");

    push(KeyCode.SHORTCUT, KeyCode.E);
    assertThat(onScreen("#fields")).isEqualTo(fields);
    command("reset the layout");
    assertThat(onScreen("#tab-bytes").getMinY()).isEqualTo(onScreen("#tab-fields").getMinY());

    interact(() -> session.opener().open(recording()));
    await(() -> text("#badge").equals("NOT JUDGED"));
    assertThat(lookup("#tab-divergences").tryQuery()).isEmpty();
    assertThat(lookup("#run").query().isVisible()).isFalse();
  }

  private void assertListed(List<Command> commands) {
    write("?");
    assertThat(lookup("#key-help").query().getAccessibleText())
        .contains(commands.stream().map(Command::name).toList());
    type(KeyCode.ESCAPE);
    push(KeyCode.SHORTCUT, KeyCode.K);
    interact(
        () -> {
          for (Command command : commands) {
            lookup("#command-search").queryTextInputControl().setText(command.name());
            assertThat(lookup("#commands").<Command>queryListView().getItems().getFirst().name())
                .isEqualTo(command.name());
          }
        });
    type(KeyCode.ESCAPE);
  }

  private void assertKeysReach(Command command) {
    if (command.combination() != null) {
      probing = true;
      press(command.combination());
      assertThat(text("#notice")).as(command.name()).isEqualTo(command.obstacle().orElseThrow());
      probing = false;
    }
  }

  /** A command that ends in … opens a dialog of the system, which a test cannot answer. */
  private void runEach(List<Command> commands, Runnable before) throws Exception {
    interact(
        () -> {
          for (Command command : commands) {
            if (!NOT_RUN.contains(command.name()) && !command.name().endsWith("…")) {
              before.run();
              command.runOrExplain(reason -> assertThat(reason).as(command.name()).endsWith("."));
              press(KeyCombination.valueOf("Esc"));
            }
          }
        });
    await(() -> !session.checks().busyProperty().getValue());
  }

  private void press(KeyCombination combination) {
    KeyCodeCombination keys = (KeyCodeCombination) combination;
    boolean shortcut = keys.getShortcut() == ModifierValue.DOWN;
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    Event.fireEvent(
        Objects.requireNonNullElse(view.getScene().getFocusOwner(), view),
        new KeyEvent(
            KeyEvent.KEY_PRESSED,
            "",
            "",
            keys.getCode(),
            keys.getShift() == ModifierValue.DOWN,
            keys.getControl() == ModifierValue.DOWN || (shortcut && !mac),
            keys.getAlt() == ModifierValue.DOWN,
            shortcut && mac));
  }

  private Bounds onScreen(String id) {
    WaitForAsyncUtils.waitForFxEvents();
    interact(view::layout);
    Node node = lookup(id).query();
    return node.localToScene(node.getLayoutBounds());
  }

  private void land() throws Exception {
    DiffRequest pair =
        DiffRequest.plain(write(recording(), 0), write(folder.resolve("other.mcap"), 0.5));
    interact(() -> session.opener().open(pair));
    await(() -> text("#frame-heading").contains("first differs"));
  }

  private static Path write(Path file, double drift) throws IOException {
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 4096))) {
      int channel = writer.addChannel("/a", "json", null, Map.of());
      for (int i = 0; i < 10; i++) {
        byte[] frame =
            ("{\"speed\":" + (i + (i < 5 ? 0 : drift)) + "}").getBytes(StandardCharsets.UTF_8);
        writer.write(channel, i, i * 100_000_000L, i * 100_000_000L, MemorySegment.ofArray(frame));
      }
      writer.finish();
    }
    return file;
  }
}
