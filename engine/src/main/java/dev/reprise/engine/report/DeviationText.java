package dev.reprise.engine.report;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.FieldNames;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A topic's deviations in a robotics engineer's words and units. */
public final class DeviationText {
  /** A quaternion and its negation are this close after rounding. */
  private static final double SAME_ROTATION_RADIANS = 1e-15;

  private final List<Deviation> all;
  private final long pairs;

  private DeviationText(TopicReport topic) {
    all = topic.deviations();
    pairs = topic.frames().pairedFrames();
  }

  /** A line for each, but one for a pose's position and orientation together. */
  public static List<String> lines(TopicReport topic) {
    DeviationText text = new DeviationText(topic);
    return text.all.stream().flatMap(deviation -> text.line(deviation).stream()).toList();
  }

  /** Such as "trajectory error 2 cm and 0.7 degrees (RMSE over 785 poses)". */
  static String of(Deviation.Trajectory error) {
    Double radians = error.rmseRadians();
    return "trajectory error "
        + Units.metres(error.rmseMetres())
        + (radians == null || radians < SAME_ROTATION_RADIANS
            ? ""
            : " and " + Units.degrees(radians))
        + " (RMSE over "
        + Units.count(error.poses())
        + " poses)";
  }

  private Optional<String> line(Deviation deviation) {
    return switch (deviation) {
      case Deviation.Position position -> Optional.of(position(position));
      case Deviation.Orientation turn ->
          all(Deviation.Position.class).anyMatch(position -> belongTogether(position, turn))
              ? Optional.empty()
              : Optional.of(orientation(turn));
      case Deviation.Trajectory error -> Optional.of(prefix(error) + of(error));
      case Deviation.TimeShift shift -> Optional.of(time(shift));
      case Deviation.Content content -> Optional.of(prefix(content) + content(content));
      case Deviation.FlagShift flag -> Optional.of(flag(flag));
    };
  }

  private String position(Deviation.Position position) {
    return prefix(position)
        + "position is "
        + Units.metres(position.metres())
        + " off"
        + at(position.atSeconds())
        + all(Deviation.Orientation.class)
            .filter(turn -> belongTogether(position, turn))
            .map(
                turn ->
                    ", "
                        + noun(turn)
                        + " "
                        + Units.degrees(turn.radians())
                        + (turn.frame() == position.frame() ? "" : at(turn.atSeconds())))
            .collect(joining());
  }

  private String orientation(Deviation.Orientation turn) {
    return turn.radians() < SAME_ROTATION_RADIANS
        ? "'"
            + turn.field()
            + "' is the same rotation in other numbers, which `kind: rotation` would pass"
        : prefix(turn)
            + noun(turn)
            + " is "
            + Units.degrees(turn.radians())
            + " off"
            + at(turn.atSeconds());
  }

  private String time(Deviation.TimeShift shift) {
    String subject =
        shift.stamp()
            ? prefix(shift) + "stamps are "
            : (shift.field().isEmpty() ? "the time" : "'" + shift.field() + "'") + " is ";
    String more = shift.stamp() ? " later" : " greater";
    String less = shift.stamp() ? " earlier" : " less";
    String least = Units.seconds(Math.abs(shift.leastSeconds()));
    String most = Units.seconds(Math.abs(shift.mostSeconds()));
    String size;
    if (shift.leastSeconds() < 0 && shift.mostSeconds() > 0) {
      size = "from " + least + less + " to " + most + more;
    } else {
      size = shift.mostSeconds() > 0 ? span(least, most) + more : span(most, least) + less;
    }
    return subject + size + (shift.frames() < pairs ? " in " + frames(shift.frames()) : "");
  }

  private static String content(Deviation.Content content) {
    String what =
        switch (content.element()) {
          case POINT -> "points moved";
          case BEAM -> "beams changed";
          case PIXEL -> "pixels changed";
          case CELL -> "cells changed";
        };
    String worst =
        switch (content.element()) {
          case POINT, BEAM -> Units.metres(content.worst());
          case PIXEL, CELL -> Decimals.rounded(content.worst());
        };
    return Units.count(content.changed())
        + " of "
        + Units.count(content.total())
        + " "
        + what
        + (content.worst() > 0 ? ", up to " + worst + "," : "")
        + at(content.atSeconds());
  }

  private static String flag(Deviation.FlagShift flag) {
    long least = flag.leastFrames();
    long most = flag.mostFrames();
    String how;
    if (least < 0 && most > 0) {
      how = "leads by up to " + frames(-least) + " and lags by up to " + frames(most);
    } else {
      long near = most > 0 ? least : -most;
      long far = most > 0 ? most : -least;
      how =
          (most > 0 ? "lags by " : "leads by ") + (near == far ? "" : near + " to ") + frames(far);
    }
    return "'"
        + flag.field()
        + "' "
        + how
        + " ("
        + flag.switches()
        + (flag.switches() == 1 ? " switch)" : " switches)");
  }

  /** Names the field only where the topic has several of its kind. */
  private String prefix(Deviation deviation) {
    return all(deviation.getClass()).count() > 1 ? "'" + deviation.field() + "': " : "";
  }

  private <T extends Deviation> Stream<T> all(Class<T> kind) {
    return all.stream().filter(kind::isInstance).map(kind::cast);
  }

  private static boolean belongTogether(Deviation.Position position, Deviation.Orientation turn) {
    String pose = FieldNames.parent(turn.field());
    return turn.radians() >= SAME_ROTATION_RADIANS
        && (position.field().equals(pose)
            || (!position.field().isEmpty() && FieldNames.parent(position.field()).equals(pose)));
  }

  private static String noun(Deviation.Orientation turn) {
    return turn.headingOnly() ? "heading" : "orientation";
  }

  private static String span(String near, String far) {
    return near.equals(far) ? far : near + " to " + far;
  }

  private static String frames(long count) {
    return Units.count(count) + (count == 1 ? " frame" : " frames");
  }

  private static String at(double seconds) {
    return " at " + Decimals.plain(Math.rint(seconds * 100) / 100) + " s";
  }
}
