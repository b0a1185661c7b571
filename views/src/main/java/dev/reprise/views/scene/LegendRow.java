package dev.reprise.views.scene;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.CloudDistances;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.inspect.scene.Note;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.views.model.Inspection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One line of the scene's legend, and what is to be said about it.
 *
 * @param sides whose colours it has; none for the colour of neither run
 */
record LegendRow(Swatch swatch, List<Side> sides, String text, Note note) {
  private static final Note HEAT_SCALE =
      new Note(
          "grey within %s of the other run, red from %s"
              .formatted(
                  Units.metres(CloudDistances.LEAST_METRES),
                  Units.metres(CloudDistances.MOST_METRES)),
          false);

  enum Swatch {
    LINE,
    DOT,
    HEAT,
    NONE
  }

  /** A topic has one row for both runs. What is missing or misplaced comes first. */
  static List<LegendRow> of(SceneState state) {
    List<LegendRow> rows = new ArrayList<>();
    groups(state.tracks(), track -> track.key().name())
        .forEach(tracks -> rows.add(ofTracks(state, tracks)));
    groups(state.moment().items(), Moment.Item::topic)
        .forEach(items -> rows.add(ofItems(state, items)));
    state.world().runs().stream()
        .flatMap(run -> run.geometry().remarks().stream())
        .distinct()
        .forEach(
            remark -> rows.add(new LegendRow(Swatch.NONE, List.of(), "", new Note(remark, true))));
    Set<Note> said = new HashSet<>();
    rows.replaceAll(
        row ->
            row.note.warns() || said.add(row.note)
                ? row
                : new LegendRow(row.swatch, row.sides, row.text, Note.NONE));
    rows.sort(Comparator.comparing(row -> !row.note.warns()));
    return rows;
  }

  private static LegendRow ofTracks(SceneState state, List<Track> tracks) {
    Track first = tracks.getFirst();
    String name =
        tracks.size() == 1 ? state.nameOf(first.key()) : Printable.line(first.key().name());
    return new LegendRow(
        Swatch.LINE,
        tracks.stream()
            .flatMap(track -> Stream.ofNullable(state.colourOf(track)))
            .distinct()
            .toList(),
        name
            + (state.isCompared(first) && state.runsCoincide()
                ? ", same positions in both runs"
                : ""),
        noteOf(tracks.stream().map(Track::note).toList()));
  }

  private static LegendRow ofItems(SceneState state, List<Moment.Item> items) {
    Moment.Item first = items.getFirst();
    OptionalDouble farthest =
        items.stream()
            .flatMap(item -> Stream.ofNullable(item.distances()))
            .mapToDouble(CloudDistances::farthestMetres)
            .max();
    boolean lines = first.layer() == Layer.PATH || first.layer() == Layer.RANGE;
    return new LegendRow(
        farthest.isPresent() ? Swatch.HEAT : lines ? Swatch.LINE : Swatch.DOT,
        items.stream().flatMap(item -> Stream.ofNullable(state.colourOf(item))).toList(),
        Phrases.join(
            ", ",
            Printable.line(first.topic())
                + items.stream()
                    .map(item -> "#" + item.frameIndex())
                    .distinct()
                    .collect(joining(" and ", " ", "")),
            first.chosen() && state.showsInputs() && first.layer() != Layer.RANGE ? "as read" : "",
            state.hasTwoRuns() && first.side() == null ? "same in both runs" : "",
            farthest.isPresent() ? "up to " + Pen.metres(farthest.getAsDouble()) + " off" : ""),
        noteOf(items.stream().map(Moment.Item::note).toList())
            .and(farthest.isPresent() ? HEAT_SCALE : Note.NONE));
  }

  /** Of one thing in each run, the baseline's first. It names the run where the two differ. */
  private static Note noteOf(List<Note> notes) {
    if (notes.getFirst().equals(notes.getLast())) {
      return notes.getFirst();
    }
    BiFunction<Side, Note, String> text =
        (side, note) -> note.text().isEmpty() ? "" : Inspection.nameOf(side) + ": " + note.text();
    return new Note(
        Phrases.join(
            "; ",
            text.apply(Side.BASELINE, notes.getFirst()),
            text.apply(Side.CANDIDATE, notes.getLast())),
        notes.stream().anyMatch(Note::warns));
  }

  private static <T> Collection<List<T>> groups(List<T> things, Function<T, String> name) {
    return things.stream()
        .collect(Collectors.groupingBy(name, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
