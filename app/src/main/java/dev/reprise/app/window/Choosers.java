package dev.reprise.app.window;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.Node;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** The system's file dialogs. Each gives nothing if it is dismissed. */
record Choosers(Node owner) {

  Optional<Path> file(String title) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    return path(chooser.showOpenDialog(owner.getScene().getWindow()));
  }

  Optional<Path> folder(String title) {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle(title);
    return path(chooser.showDialog(owner.getScene().getWindow()));
  }

  Optional<Path> newFile(String usualName, String title) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    chooser.setInitialFileName(usualName);
    return path(chooser.showSaveDialog(owner.getScene().getWindow()));
  }

  Optional<Path> newFileBeside(Path existing, String ending, String title) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    chooser.setInitialDirectory(existing.toAbsolutePath().toFile().getParentFile());
    chooser.setInitialFileName(existing.toFile().getName().replaceFirst("\\.mcap$", "") + ending);
    return path(chooser.showSaveDialog(owner.getScene().getWindow()));
  }

  private static Optional<Path> path(@Nullable File chosen) {
    return Optional.ofNullable(chosen).map(File::toPath);
  }
}
