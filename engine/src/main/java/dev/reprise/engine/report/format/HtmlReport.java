package dev.reprise.engine.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.report.Report;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;

/** One page that needs no network and runs no script. */
final class HtmlReport {
  private static final int MAX_BYTES = 2_000_000;

  /** Each is tried in turn. The last is so spare that any report fits in it. */
  private static final List<PageLimits> LIMITS =
      List.of(
          new PageLimits(2000, 30, 40, 200, 20_000, 12, 64),
          new PageLimits(1000, 15, 15, 60, 5000, 4, 24),
          new PageLimits(500, 8, 8, 25, 2000, 1, 8),
          new PageLimits(100, 3, 4, 10, 400, 0, 2),
          new PageLimits(20, 1, 2, 4, 100, 0, 0));

  private HtmlReport() {}

  static String of(Report report) {
    String page = "";
    for (PageLimits limits : LIMITS) {
      page = template(limits).execute(new PageBuilder(limits).build(report));
      if (page.getBytes(UTF_8).length < MAX_BYTES) {
        break;
      }
    }
    return page;
  }

  /** A name that the page's records lack is an error, and a null is empty. */
  private static Template template(PageLimits limits) {
    return Mustache.compiler()
        .nullValue("")
        .strictSections(true)
        .emptyStringIsFalse(true)
        .withFormatter(HtmlReport::format)
        .withEscaper(
            text ->
                Escapers.HTML.escape(Printable.cut(Printable.block(text, ""), limits.textChars())))
        .withLoader(HtmlReport::resource)
        .compile(resource("page.html"));
  }

  /** Mustache also formats the value of each section, to see whether it is empty. */
  private static String format(Object value) {
    return switch (value) {
      case Double number -> Decimals.rounded(number);
      case Enum<?> constant -> Json.spelling(constant);
      case Record _ -> "record";
      default -> value.toString();
    };
  }

  private static Reader resource(String name) {
    try (InputStream text = requireNonNull(HtmlReport.class.getResourceAsStream(name))) {
      return new StringReader(new String(text.readAllBytes(), UTF_8));
    } catch (IOException notInTheJar) {
      throw new UncheckedIOException(notInTheJar);
    }
  }
}
