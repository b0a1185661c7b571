package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.session.Session;
import dev.reprise.app.settings.Settings;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.verdict.Banner;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.application.Application;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ListView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TreeTableView;
import javafx.scene.control.TreeView;
import javafx.scene.image.Image;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** The whole window: the bars on top, and below them the panes or the welcome. */
final class MainView extends StackPane {
  private static final KeyCombination OTHER_PALETTE_KEYS =
      KeyCombination.keyCombination("Shortcut+Shift+P");
  private static final String DARK = "dark";

  private final Session session;
  private final Settings settings;
  private final ObservableValue<Palette> palette;
  private final Image icon =
      new Image(requireNonNull(MainView.class.getResource("reprise.png")).toExternalForm());
  private final Overlay overlay = new Overlay();
  private final FocusRing focusRing = new FocusRing();
  private final Panes panes;
  private final Commands commands;

  MainView(Session session, Settings settings) {
    this.session = session;
    this.settings = settings;
    BooleanProperty dark = new SimpleBooleanProperty(settings.flag(DARK, false));
    dark.addListener((_, _, on) -> settings.set(DARK, on));
    palette = dark.map(on -> on ? Palette.DARK : Palette.LIGHT);
    panes = new Panes(session, palette, settings);
    commands = new Commands(session, panes, overlay, dark, this::quit);
    Inspection inspection = session.inspection();
    panes
        .visibleProperty()
        .bind(
            inspection
                .baselineProperty()
                .isNotNull()
                .or(session.reports().shownProperty().isNotNull())
                .or(session.tolerances().dirtyProperty())
                .and(session.suite().shownProperty().not()));
    SuiteView suite = new SuiteView(session.suite(), session.opener()::open);
    Welcome welcome = new Welcome(session, commands, settings, icon);
    welcome
        .visibleProperty()
        .bind(
            panes
                .visibleProperty()
                .or(suite.visibleProperty())
                .or(BooleanExpression.booleanExpression(session.checks().busyProperty()))
                .not());
    for (Node page : List.of(panes, suite)) {
      page.visibleProperty()
          .subscribe(
              visible -> {
                if (visible) {
                  page.requestFocus();
                }
              });
    }
    session
        .suite()
        .folderProperty()
        .subscribe(folder -> Optional.ofNullable(folder).ifPresent(settings::addRecentFile));
    session.reports().setAskToSave(proceed -> panes.showEditor().whenSettled(proceed));
    inspection
        .baselineProperty()
        .addListener(
            (_, _, _) ->
                session
                    .runs()
                    .baselinePath()
                    .filter(_ -> session.reports().fileProperty().get() == null)
                    .ifPresent(settings::addRecentFile));
    session
        .reports()
        .fileProperty()
        .subscribe(
            report -> {
              if (report != null) {
                settings.addRecentFile(report.path());
              }
            });
    BorderPane content = new BorderPane(new StackPane(panes, suite, welcome));
    content.setTop(
        new VBox(
            new ActionBar(
                session, commands, new Menus(commands, settings, session.opener()::open), panes),
            new Banner(session.status().bannerProperty()),
            new ReportBar(session.reports(), commands),
            Banner.notice(session.status().noticeProperty().when(buttonsUp()))));
    getChildren().addAll(content, overlay, focusRing);
    addEventFilter(KeyEvent.KEY_PRESSED, this::beforeControls);
    setOnKeyPressed(this::keyPressed);
    setOnKeyTyped(
        event -> {
          if (event.getCharacter().equals("?") && !isTyping()) {
            KeyHelp.show(commands.all(), overlay);
          }
        });
    setOnDragOver(
        event ->
            event.acceptTransferModes(
                event.getDragboard().hasFiles()
                    ? new TransferMode[] {TransferMode.COPY}
                    : TransferMode.NONE));
    setOnDragDropped(this::dropped);
  }

  void showIn(Stage stage) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    // The stage's size includes its frame, which must fit the screen too.
    stage.setWidth(
        Math.min(settings.number("width", 1600, 760, Double.MAX_VALUE), screen.getWidth()));
    stage.setHeight(
        Math.min(settings.number("height", 950, 480, Double.MAX_VALUE), screen.getHeight()));
    stage.widthProperty().addListener((_, _, width) -> settings.set("width", width));
    stage.heightProperty().addListener((_, _, height) -> settings.set("height", height));
    Scene scene = new Scene(this);
    focusRing.follow(scene);
    palette.subscribe(colours -> Application.setUserAgentStylesheet(colours.controlsStylesheet()));
    scene
        .getStylesheets()
        .addAll(
            Palette.viewsStylesheet(),
            requireNonNull(MainView.class.getResource("window.css")).toExternalForm());
    session
        .status()
        .bannerProperty()
        .subscribe(
            status ->
                stage.setTitle(
                    Phrases.join(
                        " – ",
                        ActionBar.title(session).getValue(),
                        status.exit() == null ? "" : status.badge(),
                        "Reprise")));
    stage
        .focusedProperty()
        .addListener(
            (_, _, focused) -> {
              if (focused) {
                session.tolerances().refresh();
              }
            });
    stage.getIcons().setAll(icon);
    stage.setOnCloseRequest(
        event -> {
          event.consume();
          quit();
        });
    stage.setScene(scene);
    stage.setMinWidth(760);
    stage.setMinHeight(480);
    stage.show();
  }

  Commands commands() {
    return commands;
  }

  /** Notes come and go as a bound is dragged, and must not move the panes under the pointer. */
  private ObservableValue<Boolean> buttonsUp() {
    BooleanProperty up = new SimpleBooleanProperty(true);
    addEventFilter(
        MouseEvent.ANY,
        event -> {
          if (event.getEventType().equals(MouseEvent.MOUSE_PRESSED)) {
            up.set(false);
          } else if (event.getEventType().equals(MouseEvent.MOUSE_RELEASED)
              || !event.isPrimaryButtonDown()) {
            up.set(true);
          }
        });
    return up;
  }

  private void quit() {
    if (session.tolerances().dirtyProperty().getValue()) {
      panes.showEditor().whenSettled(getScene().getWindow()::hide);
    } else {
      getScene().getWindow().hide();
    }
  }

  /** Lists and tables would swallow these keys. */
  private void beforeControls(KeyEvent event) {
    Node focus = getScene().getFocusOwner();
    if (overlay.isVisible()) {
      return;
    }
    if (event.getCode() == KeyCode.ESCAPE && commands.running.isBusy()) {
      commands.running.cancel.runOrExplain(commands::explain);
      event.consume();
    } else if (event.getCode() == KeyCode.SPACE
        && !isTyping()
        && (focus instanceof ListView
            || focus instanceof TreeView
            || focus instanceof TreeTableView)) {
      panes.views().timeline.handleKey(event);
      event.consume();
    } else {
      runCommand(
          event,
          command ->
              panes.arranging().contains(command) || command.equals(commands.running.backToSuite));
    }
  }

  /** Returns whether the keys are those of such a command. */
  private boolean runCommand(KeyEvent event, Predicate<Command> among) {
    for (Command command : commands.all()) {
      KeyCombination keys = command.combination();
      if (keys != null
          && keys.match(event)
          && among.test(command)
          && !(isTyping() && (command.hasPlainKeys() || event.getCode().isArrowKey()))) {
        event.consume();
        command.runOrExplain(commands::explain);
        return true;
      }
    }
    return false;
  }

  private void keyPressed(KeyEvent event) {
    if (OTHER_PALETTE_KEYS.match(event)) {
      CommandPalette.show(commands, overlay);
    } else if (!runCommand(event, _ -> true) && !isTyping()) {
      panes.views().timeline.handleKey(event);
    }
  }

  private boolean isTyping() {
    return getScene().getFocusOwner() instanceof TextInputControl || panes.isEditorFocused();
  }

  private void dropped(DragEvent event) {
    List<Path> files = event.getDragboard().getFiles().stream().map(File::toPath).toList();
    if (files.size() == 1
        && !session.reports().missingRunProperty().get().isEmpty()
        && !ReportFile.looksLikeJson(files.getFirst())) {
      session.reports().locate(files.getFirst());
    } else if (files.size() == 1) {
      session.opener().open(files.getFirst());
    } else if (files.size() == 2) {
      session.opener().open(DiffRequest.plain(files.getFirst(), files.getLast()));
    } else {
      session
          .status()
          .hint(
              "Drop a recording, a report or a folder to open it, or two recordings to compare"
                  + " them.");
    }
    event.setDropCompleted(!files.isEmpty());
  }
}
