package dev.reprise.mcap.codec;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.cerulion.CerulionDecoder;
import dev.reprise.mcap.cerulion.DefinitionFinder;
import dev.reprise.mcap.cerulion.Descriptor;
import dev.reprise.mcap.flatbuffer.FlatBufferDecoder;
import dev.reprise.mcap.json.JsonDecoder;
import dev.reprise.mcap.protobuf.ProtobufDecoder;
import dev.reprise.mcap.recording.Channel;
import dev.reprise.mcap.recording.Recording;
import dev.reprise.mcap.recording.Schema;
import dev.reprise.mcap.types.SchemaException;
import dev.reprise.mcap.types.TypeCatalog;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The decoders of one recording's channels, each made when first asked for. Any thread may ask. */
public final class Decoders {
  private record Format(String messageEncoding, @Nullable Schema schema) {}

  private record Known(Channel channel, Decoding decoding) {}

  private final @Nullable Recording recording;
  private final TypeCatalog catalog;
  private final Map<Format, Decoding> byFormat = new HashMap<>();

  /** Spares hashing a channel's whole schema for every frame. */
  private final Map<Integer, Known> byChannelIndex = new ConcurrentHashMap<>();

  private @Nullable DefinitionFinder definitions;

  private Decoders(@Nullable Recording recording, TypeCatalog catalog) {
    this.recording = recording;
    this.catalog = catalog;
  }

  public static Decoders of(Recording recording, TypeCatalog catalog) {
    return new Decoders(recording, catalog);
  }

  /** For a channel of no recording, whose schema must say all. Never throws. */
  public static Decoding standalone(Channel channel, TypeCatalog catalog) {
    return new Decoders(null, catalog)
        .forFormat(new Format(channel.messageEncoding(), channel.schema()));
  }

  /** Never throws: a broken schema costs only its own channel. */
  public Decoding forChannel(Channel channel) {
    Known known = byChannelIndex.get(channel.index());
    if (known == null || !known.channel().equals(channel)) {
      Decoding stored = forFormat(new Format(channel.messageEncoding(), channel.schema()));
      known =
          new Known(
              channel, AbridgedSchemas.mend(stored, channel, requireNonNull(recording), catalog));
      byChannelIndex.put(channel.index(), known);
    }
    return known.decoding();
  }

  private synchronized Decoding forFormat(Format format) {
    return byFormat.computeIfAbsent(format, this::create);
  }

  private Decoding create(Format format) {
    Schema schema = format.schema();
    if (format.messageEncoding().equals(JsonDecoder.MESSAGE_ENCODING)) {
      return Decoding.by(JsonDecoder.of(schema));
    }
    if (schema == null) {
      return Decoding.NO_SCHEMA;
    }
    try {
      if (RosDecoders.handles(format.messageEncoding(), schema)) {
        return RosDecoders.create(format.messageEncoding(), schema, catalog);
      }
      if (schema.encoding().isEmpty() || schema.encoding().equals("unknown")) {
        return Decoding.NO_SCHEMA;
      }
      return switch (format.messageEncoding() + "/" + schema.encoding()) {
        case Descriptor.ENCODING + "/" + Descriptor.ENCODING -> cerulion(schema);
        case ProtobufDecoder.ENCODING + "/" + ProtobufDecoder.ENCODING ->
            Decoding.by(ProtobufDecoder.of(schema.name(), schema.data()));
        case FlatBufferDecoder.ENCODING + "/" + FlatBufferDecoder.ENCODING ->
            Decoding.by(FlatBufferDecoder.of(schema.name(), schema.data()));
        default ->
            Decoding.none(
                "no decoder for `%s` messages with a `%s` schema"
                    .formatted(format.messageEncoding(), schema.encoding()));
      };
    } catch (SchemaException e) {
      return Decoding.none(String.valueOf(e.getMessage()));
    }
  }

  private Decoding cerulion(Schema schema) {
    Descriptor descriptor = Descriptor.parse(schema.data());
    if (descriptor.schemaHash() == 0 || recording == null) {
      return Decoding.NO_SCHEMA;
    }
    if (definitions == null) {
      definitions = new DefinitionFinder(recording, catalog);
    }
    return Decoding.by(
        new CerulionDecoder(definitions.find(schema.name(), descriptor), descriptor));
  }
}
