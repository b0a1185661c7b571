package dev.reprise.editor.model;

import dev.reprise.editor.yaml.SourceText;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The texts that undo and redo lead to. */
final class History {
  private static final int MAX_STEPS = 500;

  private final Deque<SourceText> past = new ArrayDeque<>();
  private final Deque<SourceText> future = new ArrayDeque<>();
  private @Nullable Gesture open;

  /** Edits in a row that belong to one gesture are one step. */
  void record(SourceText before, @Nullable Gesture gesture) {
    if (gesture == null || gesture != open) {
      past.push(before);
    }
    if (past.size() > MAX_STEPS) {
      past.removeLast();
    }
    open = gesture;
    future.clear();
  }

  void endGesture() {
    open = null;
  }

  SourceText undo(SourceText present) {
    return move(past, future, present);
  }

  SourceText redo(SourceText present) {
    return move(future, past, present);
  }

  boolean canUndo() {
    return !past.isEmpty();
  }

  boolean canRedo() {
    return !future.isEmpty();
  }

  void clear() {
    past.clear();
    future.clear();
    endGesture();
  }

  private SourceText move(Deque<SourceText> from, Deque<SourceText> to, SourceText present) {
    endGesture();
    if (from.isEmpty()) {
      return present;
    }
    to.push(present);
    return from.pop();
  }
}
