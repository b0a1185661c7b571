package dev.reprise.engine.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;

/** One page that needs no network and runs no script. */
public final class HtmlReport {
  private static final int MAX_BYTES = 2_000_000;

  /** Each is tried in turn. The last is so spare that any report fits in it. */
  private static final List<Allowance> ALLOWANCES =
      List.of(
          new Allowance(2000, 30, 40, 200, 20_000, 12),
          new Allowance(1000, 15, 15, 60, 5000, 4),
          new Allowance(500, 8, 8, 25, 2000, 1),
          new Allowance(100, 3, 4, 10, 400, 0),
          new Allowance(20, 1, 2, 4, 100, 0));

  private HtmlReport() {}

  public static String of(JsonNode report) {
    Template template =
        Mustache.compiler()
            .defaultValue("")
            .emptyStringIsFalse(true)
            .withLoader(HtmlReport::resource)
            .compile(resource("page.html"));
    String page = "";
    for (Allowance allowance : ALLOWANCES) {
      page = template.execute(new Page(allowance).model(report));
      if (page.getBytes(UTF_8).length < MAX_BYTES) {
        break;
      }
    }
    return page;
  }

  private static Reader resource(String name) {
    try (InputStream text = requireNonNull(HtmlReport.class.getResourceAsStream(name))) {
      return new StringReader(new String(text.readAllBytes(), UTF_8));
    } catch (IOException notInTheJar) {
      throw new UncheckedIOException(notInTheJar);
    }
  }
}
