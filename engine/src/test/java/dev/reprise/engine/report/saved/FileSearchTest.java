package dev.reprise.engine.report.saved;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.report.FileIdentity;
import dev.reprise.engine.testing.Bag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSearchTest {
  private static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});

  @TempDir Path folder;

  @Test
  void aRelativePathIsFollowedFromAboveTheReport(@TempDir Path top) throws IOException {
    Path far =
        Files.writeString(Files.createDirectories(top.resolve("data")).resolve("a.mcap"), "frames");
    FileIdentity found = FileIdentity.of(far);
    FileIdentity wanted = new FileIdentity("../data/a.mcap", found.sizeBytes(), found.sha256());
    Path reports = Files.createDirectories(top.resolve("workspace/out/today"));
    assertThat(
            new FileSearch(wanted, new RunControl(_ -> {}, _ -> {}))
                .in(List.of(), List.of(reports)))
        .contains(far);
  }

  @Test
  void findsTheContentUnderAnyNameAndPassesOverANamesake() throws IOException {
    FileIdentity wanted = identity("C:\\ci\\base.mcap", "frames");
    Path namesake = write("base.mcap", "FRAMES");
    FileSearch search = new FileSearch(wanted, QUIET);
    assertThat(search.in(List.of(), List.of(folder))).isEmpty();
    assertThat(search.whyNotFound()).startsWith(namesake + " has the right name and other content");

    Path renamed = write("a/b/renamed.bin", "frames");
    assertThat(new FileSearch(wanted, QUIET).in(List.of(), List.of(folder))).contains(renamed);
  }

  @Test
  void followsTheBaselinePathBeyondTheSearchedDepth() throws IOException {
    Path deep = write("a/b/c/d/e/base.mcap", "frames");
    assertThat(find(identity("a/b/c/d/e/base.mcap", "frames"))).contains(deep);
    assertThat(find(identity("base.mcap", "frames"))).isEmpty();
  }

  @Test
  void aPathThatIsNoFileNameIsMerelyNotFound() throws IOException {
    assertThat(find(identity("a\0b", "frames"))).isEmpty();
    assertThat(find(identity("", "frames"))).isEmpty();
  }

  @Test
  void findsARosbag2FolderAlsoByItsMetadata() throws IOException {
    Path bag = Files.createDirectories(folder.resolve("moved"));
    try (Bag frames = new Bag(bag.resolve("run_0.mcap"))) {
      frames.add("/a", 1, 1.0);
    }
    Path metadata =
        write(
            "moved/metadata.yaml",
            """
            rosbag2_bagfile_information:
              version: 5
              storage_identifier: mcap
              relative_file_paths: [run_0.mcap]
              message_count: 1
              topics_with_message_count: []
            """);
    FileIdentity real = FileIdentity.of(bag);
    FileIdentity wanted = new FileIdentity("run", real.sizeBytes(), real.sha256());
    assertThat(find(wanted)).contains(bag);
    assertThat(new FileSearch(wanted, QUIET).in(List.of(metadata), List.of())).contains(bag);
  }

  private Optional<Path> find(FileIdentity wanted) {
    return new FileSearch(wanted, QUIET).in(List.of(), List.of(folder));
  }

  private FileIdentity identity(String path, String content) throws IOException {
    FileIdentity real = FileIdentity.of(write(".original", content));
    return new FileIdentity(path, real.sizeBytes(), real.sha256());
  }

  private Path write(String name, String content) throws IOException {
    OutputFiles.replace(folder.resolve(name), content.getBytes(UTF_8));
    return folder.resolve(name);
  }
}
