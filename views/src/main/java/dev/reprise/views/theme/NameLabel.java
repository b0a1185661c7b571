package dev.reprise.views.theme;

import dev.reprise.engine.base.text.Printable;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;

/** A topic's or a field's name on one line. Short of room it keeps its end, in whole parts. */
public final class NameLabel extends Label {
  private final Tooltip whole = new Tooltip();
  private String name = "";

  public NameLabel() {
    setMinWidth(0);
    setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
  }

  public NameLabel(String name, String styleClass) {
    this();
    setName(name);
    getStyleClass().add(styleClass);
  }

  public void setName(String text) {
    String line = Printable.line(text);
    // A reused cell gets its name again in each layout, and a new text would ask for the next one.
    if (line.equals(name)) {
      return;
    }
    name = line;
    whole.setText(name);
    setAccessibleText(name);
    setText(name);
  }

  @Override
  protected double computePrefWidth(double height) {
    return Math.ceil(new Typeface(getFont()).width(name))
        + snappedLeftInset()
        + snappedRightInset();
  }

  @Override
  protected void layoutChildren() {
    setText(
        new Typeface(getFont()).fit(name, getWidth() - snappedLeftInset() - snappedRightInset()));
    setTooltip(getText().equals(name) ? null : whole);
    super.layoutChildren();
  }
}
