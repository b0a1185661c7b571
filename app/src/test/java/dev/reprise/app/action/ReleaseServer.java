package dev.reprise.app.action;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandlers;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.reprise.app.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Serves one release on loopback, behind a redirect as GitHub does. */
final class ReleaseServer implements AutoCloseable {
  static final String REPOSITORY = "OWNER/reprise";

  private final Path top;
  private final Path archive;
  private final HttpServer server;

  ReleaseServer(Path folder) throws Exception {
    String release = "v" + version();
    top = folder.resolve("reprise-" + version());
    archive =
        folder.resolve("files/" + release + "/reprise-headless-" + version() + "-linux-x64.tar.gz");
    Files.createDirectories(top.resolve("bin"));
    Files.createDirectories(archive.getParent());
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", SimpleFileServer.createFileHandler(folder));
    for (Path file : List.of(archive, sums())) {
      String name = release + "/" + file.getFileName();
      server.createContext(
          "/" + REPOSITORY + "/releases/download/" + name,
          HttpHandlers.of(302, Headers.of("Location", "/files/" + name), ""));
    }
    server.start();
  }

  /** Taken from the build, so that an action or example that pins another version fails. */
  static String version() throws IOException {
    String pom = Files.readString(Cli.ROOT.resolve("app/pom.xml"));
    return pom.substring(
        pom.indexOf("<version>") + "<version>".length(), pom.indexOf("</version>"));
  }

  void publishTheBuiltJar() throws Exception {
    publish(
        new Cli(top)
            .command().command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "exec ", " \"$@\"")));
  }

  /** Publishes a release whose command is this shell script. */
  void publish(String script) throws Exception {
    Path command =
        Files.writeString(top.resolve("bin/reprise"), "#!/usr/bin/env bash\n" + script + "\n");
    Files.setPosixFilePermissions(command, PosixFilePermissions.fromString("rwxr-xr-x"));
    new Cli(top.getParent())
        .run(new ProcessBuilder("tar", "-czf", archive.toString(), top.getFileName().toString()))
        .expect(0);
    Files.writeString(
        sums(),
        "0".repeat(64) + "  another.tar.gz\n" + digest() + "  " + archive.getFileName() + "\n");
  }

  String digest() throws Exception {
    return sha256(archive);
  }

  static String sha256(Path file) throws Exception {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
  }

  Path sums() {
    return archive.resolveSibling("SHA256SUMS");
  }

  Path bin() {
    return top.resolve("bin");
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  String mirror() {
    return url() + "/files";
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
