package dev.reprise.engine.check.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.testing.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuiteFolderTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          night.mcap.dvc           | outs: [{path: night.mcap}]      | dvc pull
          data.dvc                 | outs: [{path: 2024.05.bags, nfiles: 2}] | dvc pull
          day.dvc                  | outs: [{path: day, nfiles: 2}]  | dvc pull
          broken.dvc               | outs: [                         | cannot be read
          dock.mcap.gz             | x                               | Decompress
          day.mcap.xz              | x                               | Decompress
          good.db3.bz2             | x                               | Decompress
          dock.lz4                 | x                               | Decompress
          all.7z                   | x                               | Unpack
          all.tar.gz               | version https://git-lfs.x       | git lfs pull
          dock                     | /annex/objects/SHA256E-s1       | git annex get
          dock.bag.active          | x                               | named after dock.bag
          dock.mcap.sha256         | x                               | named after dock.mcap
          dock.tolerance.yaml      | x                               | judges no recording
          night/tolerance.yml      | x                               | judges no recording
          day.dvc                  | outs: [{path: day, nfiles: 1}]  |
          good.mcap.dvc            | outs: [{path: good.mcap}]       |
          map.pdf.dvc              | outs: [{path: map.pdf}]         |
          good.mcap.gz             | x                               |
          day/a.mcap.zst.sha256    | x                               |
          day/a.tolerance.yaml     | x                               |
          tolerance.yaml           | x                               |
          named.tolerance.yaml     | x                               |
          notes.txt.gz             | x                               |
          plot.mcap.png            | version https://git-lfs.x       |
          README                   | x                               |
          """)
  void whatStandsForAMissingBaselineIsAMember(String file, String text, String advice)
      throws IOException {
    new Bench(root).write("good.mcap", "").write("day/a.mcap.zst", "").write(file, text);
    assertThat(missing())
        .hasSize(advice == null ? 0 : 1)
        .allMatch(member -> member.name().equals(file) && member.problem().contains(advice));
  }

  @Test
  void anArchiveCountsWhileARecordingInItIsNotUnpacked() throws IOException {
    new Bench(root).write("a.mcap", "").write("b.mcap", "");
    assertThat(
            TetheredProcess.output(
                List.of(
                    "tar",
                    "-czf",
                    root + "/all.tgz",
                    "-C",
                    root.toString(),
                    "./a.mcap",
                    "./b.mcap")))
        .isPresent();
    zip("all.zip", "b.mcap");
    zip("notes.zip", "notes.txt");
    assertThat(missing()).isEmpty();
    Files.delete(root.resolve("b.mcap"));
    assertThat(missing()).extracting(Member::name).containsExactly("all.tgz", "all.zip");
  }

  @Property(tries = 200, seed = "14")
  void replayNamesAreDistinctAndFitAnArtifact(
      @ForAll
          Set<
                  @Chars({'a', 'A', '_', '2', ':', '"', '<', '>', '|', '*', '?', '\r', '\n'})
                  @StringLength(max = 3) String>
              stems) {
    List<Member> members =
        stems.stream().map(stem -> new Member(stem + ".mcap", Path.of("a"), 0, null)).toList();
    assertThat(
            Suite.replayNames(members).values().stream().map(name -> name.toLowerCase(Locale.ROOT)))
        .hasSameSizeAs(stems)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("\\w*\\.replayed\\.mcap"));
  }

  private List<Member> missing() {
    return new SuiteFolder(root)
        .members(root.resolve("named.tolerance.yaml")).stream()
            .filter(member -> member.problem() != null)
            .toList();
  }

  private void zip(String file, String entry) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(root.resolve(file)))) {
      zip.putNextEntry(new ZipEntry(entry));
    }
  }
}
