package dev.reprise.editor.model;

/** A run of edits that is undone as one. */
enum Gesture {
  TYPING_YAML,
  TYPING_BOUND,
  TYPING_SETTING,
  MOVING_THRESHOLD
}
