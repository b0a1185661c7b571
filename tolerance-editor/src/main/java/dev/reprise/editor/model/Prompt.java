package dev.reprise.editor.model;

import java.util.List;

/** A message shown in place, with the answers that it takes. Any answer also removes it. */
public record Prompt(String message, List<Answer> answers) {

  public record Answer(String label, Runnable action) {}

  static Prompt notice(String message) {
    return new Prompt(message, List.of(new Answer("OK", () -> {})));
  }
}
