package dev.reprise.views.recording;

import dev.reprise.engine.base.text.Printable;

/** One line of a recording's overview. */
record Fact(String name, String value, boolean worrying) {
  String text() {
    return Printable.line(name) + ": " + Printable.block(value, "  ");
  }
}
