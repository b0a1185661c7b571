package dev.reprise.views.recording;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** What a page shows: facts, or an attachment's preview, under a remark that may be empty. */
record Content(List<Fact> facts, String preview, String remark) {
  static Content remark(String remark) {
    return new Content(List.of(), "", remark);
  }

  /** For the clipboard. */
  String text() {
    return facts.isEmpty()
        ? (preview.isEmpty() ? remark : preview)
        : facts.stream().map(Fact::text).collect(joining("\n"));
  }
}
