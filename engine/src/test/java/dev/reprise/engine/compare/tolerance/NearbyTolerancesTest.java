package dev.reprise.engine.compare.tolerance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NearbyTolerancesTest {
  @TempDir Path folder;

  @Test
  void aRecordingsOwnFileIsNamedWhetherItIsUsedOrNot() throws IOException {
    Path log = folder.resolve("governor.rdl.mcap");
    assertThat(NearbyTolerances.note(log, null)).isEmpty();
    assertThat(NearbyTolerances.flags(log, null)).isEmpty();

    Path own = Files.createFile(folder.resolve("governor.rdl.tolerance.yml"));
    assertThat(NearbyTolerances.own(log)).isEqualTo(own);
    assertThat(NearbyTolerances.note(log, own).orElseThrow())
        .startsWith("judged by")
        .contains("--exact");
    assertThat(NearbyTolerances.note(log, null).orElseThrow()).startsWith("not judged by");
    assertThat(NearbyTolerances.flags(log, null)).containsExactly("--exact");

    Files.createFile(folder.resolve("governor.rdl.tolerance.yaml"));
    assertThatThrownBy(() -> NearbyTolerances.own(log)).hasMessageContaining("Remove one");
  }

  @Test
  void aFoldersFileIsMentionedAndNotUsed() throws IOException {
    Path recording = folder.resolve("dock.mcap");
    Path shared = Files.createFile(folder.resolve("tolerance.yaml"));
    assertThat(NearbyTolerances.own(recording)).isNull();
    assertThat(NearbyTolerances.note(recording, null).orElseThrow())
        .contains("reprise suite", shared.toString());
    assertThat(NearbyTolerances.note(recording, shared)).isEmpty();

    Path deeper = folder.resolve("night/dock.mcap");
    assertThat(NearbyTolerances.shared(deeper, folder)).isEqualTo(shared);
    assertThat(NearbyTolerances.shared(deeper, folder.resolve("night"))).isNull();
  }
}
