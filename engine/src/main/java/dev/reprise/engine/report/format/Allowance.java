package dev.reprise.engine.report.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How much of a report a page shows. What is cut is counted on the page.
 *
 * @param recordings listed, of which {@code detailed} get a section
 * @param divergences for each recording
 * @param items in any other list
 * @param pictured divergences on the whole page
 */
record Allowance(
    int recordings, int detailed, int divergences, int items, int textChars, int pictured) {
  /**
   * The JSON as maps, lists and texts for a template. Beside each list {@code k} stand {@code
   * k_any}, and {@code k_more} if it was cut.
   */
  Map<String, @Nullable Object> clip(JsonNode object, String... leftOut) {
    Map<String, @Nullable Object> model = new HashMap<>();
    for (Map.Entry<String, JsonNode> property : object.properties()) {
      JsonNode value = property.getValue();
      if (List.of(leftOut).contains(property.getKey()) || property.getKey().equals("data_base64")) {
        continue;
      }
      if (value.isArray()) {
        put(model, property.getKey(), value.valueStream().toList(), items, this::value);
      } else {
        model.put(property.getKey(), value(value));
      }
    }
    return model;
  }

  String text(String text) {
    return Printable.cut(Printable.block(text, ""), textChars);
  }

  static <T> void put(
      Map<String, @Nullable Object> model,
      String key,
      List<T> all,
      int most,
      Function<T, ?> shown) {
    model.put(key, all.stream().limit(most).map(shown).toList());
    model.put(key + "_any", !all.isEmpty());
    model.put(key + "_more", all.size() > most ? String.valueOf(all.size() - most) : "");
  }

  private Object value(JsonNode value) {
    if (value.isObject()) {
      return clip(value);
    }
    if (value.isBoolean()) {
      return value.booleanValue();
    }
    return value.isFloatingPointNumber()
        ? Decimals.compact(value.doubleValue())
        : text(value.asText(""));
  }
}
