package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Printable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fields that share axes, and how they are shown. Only the UI thread calls it. */
final class Chart {
  /** A field, read over time or over an index as the chart needs it. */
  record Member(Field field, Track overTime, ArrayTrack overIndex) {
    void discard() {
      overTime.discard();
      overIndex.discard();
    }

    boolean hasArray() {
      return overTime.isArray() || !field.array().isEmpty();
    }

    Field array() {
      return overTime.isArray() ? field : new Field(field.topic(), field.array());
    }

    String inElement() {
      return overTime.isArray() ? "" : field.inElement();
    }
  }

  private final List<Member> members = new ArrayList<>();
  private final Set<Field> hidden = new HashSet<>();
  private final SharedTimeAxis timeAxis;
  private final IndexAxis indexAxis;
  private final Runnable changed;
  private boolean pinned;
  private boolean overIndex;
  private boolean xy;
  private boolean swapped;

  /** The element that was last chosen in a plot over the index, or -1. */
  private int element = -1;

  Chart(Member first, SharedTimeAxis timeAxis, Runnable changed) {
    this.timeAxis = timeAxis;
    this.changed = changed;
    members.add(first);
    indexAxis = new IndexAxis(this::longestSeries, changed);
  }

  List<Member> members() {
    return members;
  }

  boolean has(Field field) {
    return members.stream().anyMatch(member -> member.field().equals(field));
  }

  boolean isPinned() {
    return pinned;
  }

  void setPinned(boolean stays) {
    pinned = stays;
  }

  int element() {
    return element;
  }

  void setElement(int index) {
    element = index;
    changed.run();
  }

  /** Whether it can be shown over time as well as over an index. */
  boolean canChooseIndex() {
    return members.stream().allMatch(Member::hasArray) && !hasWholeArray();
  }

  boolean isOverIndex() {
    return hasWholeArray() || (overIndex && canChooseIndex());
  }

  void toggleOverIndex() {
    overIndex = !overIndex;
    changed.run();
  }

  boolean canShowXy() {
    return shownLines().size() > 1;
  }

  boolean isXy() {
    return xy && canShowXy();
  }

  void toggleXy() {
    xy = !xy;
    changed.run();
  }

  void swapXy() {
    swapped = !swapped;
    changed.run();
  }

  /** What runs across, and what runs up: the first two lines that are shown. */
  List<Line> xyLines() {
    List<Line> both = shownLines().subList(0, 2);
    return swapped ? both.reversed() : both;
  }

  PlotAxis axis() {
    return isOverIndex() ? indexAxis : timeAxis;
  }

  List<Line> lines() {
    return plotted().flatMap(read -> read.lines().stream()).toList();
  }

  List<Line> shownLines() {
    return lines().stream().filter(this::shows).toList();
  }

  boolean shows(Line line) {
    return !hidden.contains(line.own());
  }

  /** Shows or hides a line, if there is one at this place. */
  void toggleLine(int place) {
    List<Line> lines = lines();
    if (lines.size() > 1 && place < lines.size() && !hidden.remove(lines.get(place).own())) {
      hidden.add(lines.get(place).own());
    }
    changed.run();
  }

  String remark() {
    return plotted()
        .map(Plotted::remark)
        .filter(remark -> !remark.isEmpty())
        .distinct()
        .collect(Collectors.joining(" "));
  }

  boolean isRead() {
    return plotted().allMatch(read -> read.progress() == 1 && !read.equals(Plotted.NOTHING));
  }

  double progress() {
    return plotted().mapToDouble(Plotted::progress).average().orElse(1);
  }

  String title() {
    if (members.size() == 1) {
      List<Line> lines = lines();
      return (lines.isEmpty() ? members.getFirst().field() : lines.getFirst().field()).title();
    }
    return Printable.line(
        members.stream()
            .map(member -> member.field().topic())
            .distinct()
            .collect(Collectors.joining(", ")));
  }

  /** As much of its end as tells it from the other lines, with its topic if those have others. */
  String nameOf(Line line) {
    List<Field> all = lines().stream().map(Line::own).toList();
    String topic = line.field().topic();
    String path = line.own().path();
    boolean oneTopic = all.stream().allMatch(other -> other.topic().equals(topic));
    String name = path;
    for (int dot = path.lastIndexOf('.'); dot >= 0; dot = path.lastIndexOf('.', dot - 1)) {
      String end = path.substring(dot);
      if (all.stream()
          .filter(other -> other.topic().equals(topic) && !other.path().equals(path))
          .noneMatch(other -> ("." + other.path()).endsWith(end))) {
        name = end.substring(1);
        break;
      }
    }
    return Printable.line((oneTopic ? "" : topic + " ") + name + (line.isAngle() ? " (rad)" : ""));
  }

  private boolean hasWholeArray() {
    return members.stream().anyMatch(member -> member.overTime().isArray());
  }

  private Stream<Plotted> plotted() {
    boolean elements = isOverIndex();
    return members.stream()
        .map(member -> elements ? member.overIndex().plotted() : member.overTime().plotted());
  }

  private int longestSeries() {
    return lines().stream()
        .mapToInt(
            line -> Math.max(line.curves().baseline().size(), line.curves().candidate().size()))
        .max()
        .orElse(0);
  }
}
