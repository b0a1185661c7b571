package dev.reprise.views.plot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.FieldMark;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.views.frame.Compared;
import dev.reprise.views.frame.FieldRow;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Runs;
import dev.reprise.views.timeline.TimelineViewModel;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleObjectProperty;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Fields, Bytes and Plot pair array elements as the verdict does. */
class MatchByTest {
  @RegisterExtension final Runs runs = new Runs();
  private final Compared compared = new Compared(runs);
  private final FrameViewModel frames = compared.frames;

  @Test
  void reorderedElementsDoNotDiffer() throws IOException {
    show(List.of(objects(1, 10, 2, 20)), List.of(objects(2, 20, 1, 10)));

    assertThat(compared.inspection.verdict().divergences()).isEmpty();
    assertThat(frames.pair().fields().differs()).isFalse();
    assertThat(frames.pair().differenceFrom(Side.BASELINE, 0)).isEqualTo(-1);
    assertThat(frames.pair().differenceFrom(Side.CANDIDATE, 0)).isEqualTo(-1);
  }

  @Test
  void aChangedElementIsShownBesideItsPartner() throws IOException {
    String baseline = objects(1, 10, 2, 20);
    String candidate = objects(2, 25, 1, 10);
    show(List.of(baseline), List.of(candidate));

    assertThat(frames.location().path()).isEqualTo("objects[id=2].x");
    assertThat(compared.row("objects[id=2].x").delta()).isEqualTo("+5");
    assertThat(compared.row("objects[id=2].x").field()).isEqualTo("objects.x");
    assertThat(compared.row("objects[id=1]").differs()).isFalse();
    assertThat(frames.pair().differenceFrom(Side.BASELINE, 0)).isEqualTo(baseline.indexOf("20"));
    assertThat(frames.pair().differenceFrom(Side.CANDIDATE, 0)).isEqualTo(candidate.indexOf("25"));
    assertThat(frames.pair().candidate().rangeOf(frames.location().path()).offset())
        .isEqualTo(candidate.indexOf("25"));

    assertThat(frames.pair().offsetIn(Side.CANDIDATE, frames.location()))
        .isEqualTo(candidate.indexOf("25") + 1);

    frames.selectByte(Side.CANDIDATE, candidate.indexOf("10"));
    assertThat(frames.location().path()).isEqualTo("objects[id=1].x");
  }

  @Test
  void lostAddedAndRepeatedKeysGetRowsOfTheirOwn() throws IOException {
    show(List.of(objects(1, 10, 2, 20, 2, 21)), List.of(objects(2, 20, 9, 90, 2, 21)));

    assertThat(compared.row("objects").children())
        .extracting(FieldRow::name, FieldRow::mark)
        .containsExactly(
            tuple("[id=1]", FieldMark.FAILS),
            tuple("[id=2]", FieldMark.SAME),
            tuple("[id=2 #2]", FieldMark.SAME),
            tuple("[id=9]", FieldMark.FAILS));
    assertThat(compared.row("objects[id=9].x").text(Side.BASELINE)).isEqualTo("(absent)");
    assertThat(compared.row("objects[id=9].x").text(Side.CANDIDATE)).isEqualTo("90");
  }

  @Test
  void findsAKeyAmongTheRangesOfALongArray() throws IOException {
    int[] forwards = IntStream.range(0, 250).flatMap(id -> IntStream.of(id, 0)).toArray();
    int[] backwards =
        IntStream.range(0, 250)
            .map(i -> 249 - i)
            .flatMap(id -> IntStream.of(id, id == 120 ? 1 : 0))
            .toArray();
    show(List.of(objects(forwards)), List.of(objects(backwards)));

    assertThat(compared.row("objects").children())
        .extracting(FieldRow::differs)
        .containsExactly(false, true, false);
    assertThat(compared.row(frames.location().path()).path()).isEqualTo("objects[id=120].x");
  }

  @Test
  void thePlotFollowsOneKeyThroughBothRuns() throws IOException {
    PlotViewModel plot =
        new PlotViewModel(
            compared.inspection,
            new TimelineViewModel(compared.inspection),
            new SimpleObjectProperty<>(Tolerances.NONE),
            Runnable::run,
            Runnable::run);
    show(
        List.of(objects(1, 10, 2, 20), objects(2, 21, 1, 11), objects(1, 12)),
        List.of(objects(2, 20, 1, 10), objects(1, 11, 2, 24), objects(1, 12)));
    frames.selectField("objects[id=2].x");

    Curves curves = plot.charts().getLast().lines().getFirst().curves();
    assertThat(IntStream.range(0, 3).mapToObj(curves.baseline()::text))
        .containsExactly("20", "21", "absent");
    assertThat(IntStream.range(0, 3).mapToObj(curves.difference()::text))
        .containsExactly("0", "3", "absent");
  }

  @Property(seed = "3", tries = 200)
  void anyTextIsAKeyThatFindsItsElement(
      @ForAll @Size(min = 1, max = 5)
          List<
                  @StringLength(max = 4) @Chars({']', '[', '=', '"', '\\', '#', '2', ' ', '.', '$'})
                  String>
              ids) {
    List<Value> elements = new ArrayList<>();
    for (String id : ids) {
      Value text = new Value.Text(MemorySegment.ofArray(id.getBytes(UTF_8)), elements.size(), 1);
      elements.add(new Value.Struct(List.of("id"), List.of(text), elements.size(), 1));
    }
    Value.Struct root =
        new Value.Struct(List.of("objects"), List.of(new Value.Sequence(elements, 0, 5)), 0, 5);

    for (int i = 0; i < ids.size(); i++) {
      String path =
          new ArrayKeys(Matching.byKeys(Map.of("objects", "id")))
              .byKey(root, "objects[" + i + "].id");
      assertThat(ArrayKeys.fieldOf(path)).isEqualTo("objects.id");
      assertThat(ArrayKeys.find(root, path).offset()).isEqualTo(i);
    }
  }

  private void show(List<String> baseline, List<String> candidate) throws IOException {
    Compared.show(
        compared.inspection,
        compared.json(baseline.toArray(String[]::new)),
        compared.json(candidate.toArray(String[]::new)),
        "",
        Map.of("objects", "id"));
  }

  private static String objects(int... idsAndXs) {
    return IntStream.range(0, idsAndXs.length / 2)
        .mapToObj(i -> "{\"id\":%d,\"x\":%d}".formatted(idsAndXs[2 * i], idsAndXs[2 * i + 1]))
        .collect(joining(",", "{\"objects\":[", "]}"));
  }
}
