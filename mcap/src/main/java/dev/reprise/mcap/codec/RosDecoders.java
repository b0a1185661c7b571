package dev.reprise.mcap.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.cdr.CdrDecoder;
import dev.reprise.mcap.recording.Schema;
import dev.reprise.mcap.ros1.Ros1Decoder;
import dev.reprise.mcap.types.MessageType;
import dev.reprise.mcap.types.MsgText;
import dev.reprise.mcap.types.TypeCatalog;
import dev.reprise.mcap.types.TypeNames;
import java.util.Set;

/** Chooses the decoder for ROS 1, ROS 2 and DDS channels. */
final class RosDecoders {
  private static final Set<String> WITHOUT_DEFINITION = Set.of("", "unknown");
  private static final Set<String> CDR_SCHEMAS =
      Set.of(CdrDecoder.MSG_SCHEMA_ENCODING, "ros2idl", "omgidl");

  private RosDecoders() {}

  static boolean handles(String messageEncoding, Schema schema) {
    return switch (messageEncoding) {
      case CdrDecoder.MESSAGE_ENCODING ->
          CDR_SCHEMAS.contains(schema.encoding()) || WITHOUT_DEFINITION.contains(schema.encoding());
      case Ros1Decoder.MESSAGE_ENCODING -> schema.encoding().equals(Ros1Decoder.SCHEMA_ENCODING);
      default -> false;
    };
  }

  static Decoding create(String messageEncoding, Schema schema, TypeCatalog catalog) {
    String name = schema.name();
    String text = new String(schema.data(), UTF_8);
    // Recorders store blank text for a type they cannot find, and only the name tells Empty apart.
    boolean hasMsgText =
        !text.isBlank() || TypeNames.withoutPackage(TypeNames.canonical(name)).equals("Empty");
    if (messageEncoding.equals(Ros1Decoder.MESSAGE_ENCODING)) {
      return hasMsgText ? Decoding.by(new Ros1Decoder(name, text)) : Decoding.NO_SCHEMA;
    }
    // rosbag2 can store a service's .srv text without naming its encoding.
    boolean isService = WITHOUT_DEFINITION.contains(schema.encoding()) && name.endsWith("_Event");
    if ((schema.encoding().equals(CdrDecoder.MSG_SCHEMA_ENCODING) || isService) && hasMsgText) {
      return Decoding.by(new CdrDecoder(MsgText.parse(name, text)));
    }
    if (!text.isBlank() && !WITHOUT_DEFINITION.contains(schema.encoding())) {
      return Decoding.by(CdrDecoder.ofIdl(name, text));
    }
    MessageType own = catalog.resolveOwn(name);
    return own == null ? Decoding.NO_SCHEMA : Decoding.by(new CdrDecoder(own));
  }
}
