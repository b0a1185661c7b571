package dev.reprise.views.theme;

import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** What many views do to their controls. */
public final class Controls {
  private Controls() {}

  /** Adds a stylesheet that lies beside the view's class. */
  public static void addStylesheet(Parent view, String name) {
    view.getStylesheets()
        .add(Objects.requireNonNull(view.getClass().getResource(name)).toExternalForm());
  }

  /** While it is hidden, the node takes no room either. */
  public static void showWhile(Node node, ObservableValue<Boolean> wanted) {
    node.visibleProperty().bind(wanted);
    node.managedProperty().bind(wanted);
  }

  public static Label label(String text, String styleClass) {
    Label label = new Label(text);
    label.getStyleClass().add(styleClass);
    return label;
  }

  public static Hyperlink link(String text, Runnable action) {
    Hyperlink link = new Hyperlink(text);
    link.setMnemonicParsing(false);
    link.setOnAction(
        _ -> {
          link.setVisited(false);
          action.run();
        });
    return link;
  }

  /** A wrapped line of explanation, which takes no room while it is empty. */
  public static Label remark(ObservableValue<String> text) {
    Label remark = new Label();
    remark.getStyleClass().add("remark");
    remark.setWrapText(true);
    remark.textProperty().bind(text);
    showWhile(remark, remark.textProperty().isNotEmpty());
    return remark;
  }

  public static boolean hasFocusWithin(Node node, Scene scene) {
    return Stream.iterate(scene.getFocusOwner(), Objects::nonNull, Node::getParent)
        .anyMatch(node::equals);
  }

  public static void copy(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  /** Ctrl+C for a control that has no text selection. */
  public static void copyWithKeys(Node node, Supplier<String> text) {
    node.addEventHandler(KeyEvent.KEY_PRESSED, key -> copyOn(key, text));
  }

  /** Copies the text if the key is Ctrl+C, and then consumes the key. */
  public static void copyOn(KeyEvent key, Supplier<String> text) {
    if (key.getCode() == KeyCode.C && key.isShortcutDown()) {
      copy(text.get());
      key.consume();
    }
  }
}
