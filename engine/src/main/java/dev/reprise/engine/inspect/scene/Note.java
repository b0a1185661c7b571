package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.base.text.Phrases;

/**
 * What the user should know about one thing in the scene.
 *
 * @param warns whether the thing is missing, or may be in the wrong place
 */
public record Note(String text, boolean warns) {
  public static final Note NONE = new Note("", false);

  static Note plain(String text) {
    return new Note(text, false);
  }

  static Note warning(String text) {
    return new Note(text, true);
  }

  public Note and(Note other) {
    return new Note(Phrases.join("; ", text, other.text), warns || other.warns);
  }
}
