package dev.reprise.app.startup;

import dev.reprise.engine.base.files.OutputFiles;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import picocli.CommandLine;

/**
 * picocli is compiled for Java 5, and an ahead-of-time cache leaves out classes without stack maps.
 * Loading it then takes a third of a short command. The manifest lists this copy, which has them,
 * before the original.
 */
final class Picocli {
  private Picocli() {}

  static void writeCacheableCopy(Path libraries) throws IOException {
    Path copy = libraries.resolve("picocli-" + CommandLine.VERSION + "-cacheable.jar");
    if (Files.exists(copy)) {
      return;
    }
    Path partial = OutputFiles.partialFor(copy);
    try (ZipFile original =
            new ZipFile(libraries.resolve("picocli-" + CommandLine.VERSION + ".jar").toFile());
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(partial))) {
      for (ZipEntry entry : Collections.list(original.entries())) {
        if (entry.getName().matches("picocli/.*\\.class")) {
          out.putNextEntry(new ZipEntry(entry.getName()));
          out.write(withStackMaps(original.getInputStream(entry).readAllBytes()));
        }
      }
    }
    Files.move(partial, copy, StandardCopyOption.ATOMIC_MOVE);
  }

  private static byte[] withStackMaps(byte[] compiled) {
    ClassFile classes =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(ClassLoader.getSystemClassLoader())));
    ClassTransform asJava6 =
        (builder, element) ->
            builder.with(
                element instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_6_VERSION, 0)
                    : element);
    return classes.transformClass(
        classes.parse(compiled),
        asJava6.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)));
  }
}
