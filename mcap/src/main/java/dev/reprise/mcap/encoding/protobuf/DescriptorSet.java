package dev.reprise.mcap.encoding.protobuf;

import com.google.protobuf.AnyProto;
import com.google.protobuf.ApiProto;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.JavaFeaturesProto;
import com.google.protobuf.SourceContextProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.TypeProto;
import com.google.protobuf.WrappersProto;
import dev.reprise.mcap.schema.SchemaException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Links the files of a FileDescriptorSet, which may come in any order. */
final class DescriptorSet {
  private static final int MAX_IMPORT_DEPTH = 256;
  private static final List<FileDescriptor> WELL_KNOWN =
      List.of(
          AnyProto.getDescriptor(),
          ApiProto.getDescriptor(),
          DescriptorProtos.getDescriptor(),
          DurationProto.getDescriptor(),
          EmptyProto.getDescriptor(),
          FieldMaskProto.getDescriptor(),
          JavaFeaturesProto.getDescriptor(),
          SourceContextProto.getDescriptor(),
          StructProto.getDescriptor(),
          TimestampProto.getDescriptor(),
          TypeProto.getDescriptor(),
          WrappersProto.getDescriptor());

  private final Map<String, FileDescriptorProto> stored = new LinkedHashMap<>();
  private final Map<String, FileDescriptor> linked = new LinkedHashMap<>();

  private DescriptorSet() {}

  /** The set's files, and the well-known ones that they import. */
  static Collection<FileDescriptor> link(String typeName, byte[] data) {
    var set = new DescriptorSet();
    try {
      for (FileDescriptorProto file : FileDescriptorSet.parseFrom(data).getFileList()) {
        FileDescriptorProto earlier = set.stored.put(file.getName(), file);
        if (earlier != null && !earlier.equals(file)) {
          throw new SchemaException("it holds two different files named " + file.getName());
        }
      }
      for (String name : set.stored.keySet()) {
        set.file(name, 1);
      }
    } catch (InvalidProtocolBufferException | DescriptorValidationException | RuntimeException e) {
      // The library meets some invalid descriptors with unchecked exceptions.
      throw new SchemaException(typeName + ": the protobuf schema is invalid: " + e.getMessage());
    }
    return set.linked.values();
  }

  private FileDescriptor file(String name, int depth) throws DescriptorValidationException {
    FileDescriptor file = linked.get(name);
    if (file != null) {
      return file;
    }
    if (depth > MAX_IMPORT_DEPTH) {
      throw new SchemaException(
          "the imports of %s form a cycle, or a chain of over %d files"
              .formatted(name, MAX_IMPORT_DEPTH));
    }
    FileDescriptorProto source = stored.containsKey(name) ? stored.get(name) : wellKnown(name);
    var imports = new FileDescriptor[source.getDependencyCount()];
    for (int i = 0; i < imports.length; i++) {
      imports[i] = file(source.getDependency(i), depth + 1);
    }
    file = FileDescriptor.buildFrom(source, imports);
    linked.put(name, file);
    return file;
  }

  private static FileDescriptorProto wellKnown(String name) {
    return WELL_KNOWN.stream()
        .filter(file -> file.getName().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new SchemaException("it lacks " + name + "; make it with protoc --include_imports"))
        .toProto();
  }
}
