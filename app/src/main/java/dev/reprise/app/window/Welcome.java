package dev.reprise.app.window;

import atlantafx.base.theme.Styles;
import dev.reprise.app.session.Session;
import dev.reprise.app.settings.Settings;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.theme.Controls;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The empty window. */
final class Welcome extends VBox {
  private static final int RECENT_SHOWN = 5;

  Welcome(Session session, Commands commands, Settings settings, Image icon) {
    ImageView logo = new ImageView(icon);
    logo.setFitWidth(88);
    logo.setPreserveRatio(true);
    Label title = Controls.label("Drop a recording here, or two to compare", Styles.TITLE_3);
    Label hint =
        Controls.label(
            "MCAP, rosbag2, ROS 1 bags, JSON reports, or a folder of recordings. Opening runs no"
                + " code.",
            Styles.TEXT_MUTED);
    Button file = button("Open a recording…", commands::openFile);
    file.getStyleClass().add(Styles.ACCENT);
    HBox buttons =
        new HBox(
            10,
            file,
            button("Open a folder…", commands::openFolder),
            button("Try the demo", session.opener()::demo));
    buttons.setAlignment(Pos.CENTER);
    VBox recent = new VBox();
    recent.setAlignment(Pos.CENTER);
    visibleProperty()
        .subscribe(
            _ ->
                recent
                    .getChildren()
                    .setAll(
                        settings.recentFiles().stream()
                            .limit(RECENT_SHOWN)
                            .map(
                                path -> {
                                  Hyperlink link = new Hyperlink(Printable.line(path.toString()));
                                  link.setMnemonicParsing(false);
                                  link.setOnAction(_ -> session.opener().open(path));
                                  return link;
                                })
                            .toList()));
    getStyleClass().add("welcome");
    getChildren().addAll(logo, title, hint, buttons, recent);
  }

  private static Button button(String text, Runnable action) {
    Button button = new Button(text);
    button.setOnAction(_ -> action.run());
    return button;
  }
}
