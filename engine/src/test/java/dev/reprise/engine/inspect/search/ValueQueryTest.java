package dev.reprise.engine.inspect.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.inspect.picture.Messages;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.Primitive;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueQueryTest {
  private static final Value.Struct FRAME =
      Messages.of(
              "header",
              Messages.of("frame_id", "Base_Scan"),
              "twist",
              Messages.of("linear", point(0.5, 0), "nonlinear", point(9, 2)),
              "objects",
              List.of(
                  Messages.of("id", 1, "points", List.of(point(3, 0), point(0, 4))),
                  Messages.of("id", 2, "points", List.of())),
              "ranges",
              List.of(5, 0.25, 0.1),
              "intensities",
              new byte[] {0, 1, 7},
              "gain",
              new Value.Scalar(Primitive.FLOAT32, Float.floatToIntBits(0.1f), 0, 4),
              "note",
              "a < b")
          .message();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          base_scan                                  | header.frame_id
          "a < b"                                    | note
          frame_id == "Base_Scan"                    | header.frame_id
          frame_id = “Base”                          |
          linear.x > 0.4                             | twist.linear.x
          linear.x > 1                               |
          x > 1                                      | twist.nonlinear.x
          not linear.y > 0                           | twist.linear.y
          hypot(points.x, points.y) == 4             | objects[0].points[1].x
          points.x == 3 and points.y == 4            |
          id == 1 and points.y == 4                  | objects[0].points[1].y
          id == 2 and points.y == 4                  |
          objects[1].id > objects[0].id              | objects[1].id
          linear.x > 0 and id == 2                   | objects[1].id
          ranges < 0.3                               | ranges[1]
          ranges[0] < 0.3                            |
          ranges[2] < ranges[1]                      | ranges[2]
          ranges < 1 and intensities > 5             | ranges[2]
          gain == 0.1                                | gain
          gain > 0.1                                 |
          """)
  void findsTheFirstValueThatMatches(String query, String path) {
    assertThat(ValueQuery.parse(query).sought().findIn(FRAME).orElse(null)).isEqualTo(path);
  }

  @ParameterizedTest
  @CsvSource({
    "/odom linear.x > 1, /odom",
    "Odom abs(x) > 1, odom",
    "x - y > 1, ''",
    "odom id == \"a\", odom"
  })
  void takesAFirstWordForTheTopic(String query, String topic) {
    assertThat(ValueQuery.parse(query).topic()).isEqualTo(topic);
  }

  @Property(seed = "2", tries = 500)
  void anyTextIsSearchedOrRefusedWithAReason(@ForAll long seed) {
    List<String> words =
        List.of("x", "ranges", "[1]", ".", " ", ">", "==", "1", "\"", "(", ")", "and", "id", "/");
    String text =
        new Random(seed)
            .ints(6, 0, words.size())
            .mapToObj(words::get)
            .collect(Collectors.joining());
    try {
      ValueQuery.parse(text)
          .sought()
          .findIn(FRAME)
          .ifPresent(path -> assertThat(Values.find(FRAME, path)).isNotNull());
    } catch (IllegalArgumentException refused) {
      assertThat(refused).hasMessageMatching("(expected|unknown function|name a field).*");
    }
  }

  private static MessageFields point(double x, double y) {
    return Messages.of("x", x, "y", y);
  }
}
