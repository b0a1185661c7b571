package dev.reprise.mcap.encoding;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cerulion.CerulionDecoder;
import dev.reprise.mcap.encoding.cerulion.DefinitionFinder;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.flatbuffer.FlatBufferDecoder;
import dev.reprise.mcap.encoding.json.JsonDecoder;
import dev.reprise.mcap.encoding.protobuf.ProtobufDecoder;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.TypeHash;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The decoders of one recording's channels, each made when first asked for. Any thread may ask. */
public final class Decoders {
  private record Format(
      String messageEncoding, @Nullable Schema schema, @Nullable String typeHash) {}

  private record Known(Channel channel, Decoding decoding) {}

  private final @Nullable Recording recording;
  private final TypeCatalog catalog;
  private final Map<Format, DecoderCandidates> byFormat = new HashMap<>();

  /** Caches by channel index, to avoid hashing a channel's whole schema for every frame. */
  private final Map<Integer, Known> byChannelIndex = new ConcurrentHashMap<>();

  private @Nullable DefinitionFinder definitions;
  private @Nullable DecoderChooser fit;

  private Decoders(@Nullable Recording recording, TypeCatalog catalog) {
    this.recording = recording;
    this.catalog = catalog;
  }

  public static Decoders of(Recording recording, TypeCatalog catalog) {
    return new Decoders(recording, catalog);
  }

  /**
   * For a channel of no recording, so that no frames help to choose its definition. Never throws.
   */
  public static Decoding standalone(Channel channel, TypeCatalog catalog) {
    return new Decoders(null, catalog).candidates(channel).likeliest();
  }

  /** The channel's decoding. Never throws: a broken schema affects only its own channel. */
  public Decoding forChannel(Channel channel) {
    Known known = byChannelIndex.get(channel.index());
    if (known == null || !known.channel().equals(channel)) {
      known = new Known(channel, choose(channel));
      byChannelIndex.put(channel.index(), known);
    }
    return known.decoding();
  }

  private synchronized Decoding choose(Channel channel) {
    DecoderCandidates candidates = candidates(channel);
    if (candidates.supplied().isEmpty()) {
      return candidates.likeliest();
    }
    if (fit == null) {
      fit = new DecoderChooser(requireNonNull(recording), this::candidates);
    }
    return Objects.requireNonNullElseGet(fit.choose(channel), candidates::likeliest);
  }

  private DecoderCandidates candidates(Channel channel) {
    return byFormat.computeIfAbsent(
        new Format(
            channel.messageEncoding(), channel.schema(), TypeHash.statedIn(channel.metadata())),
        this::find);
  }

  private DecoderCandidates find(Format format) {
    Schema schema = format.schema();
    try {
      return schema != null && RosDecoders.handles(format.messageEncoding(), schema)
          ? RosDecoders.candidates(format.messageEncoding(), schema, format.typeHash(), catalog)
          : DecoderCandidates.only(create(format));
    } catch (SchemaException e) {
      return DecoderCandidates.only(Decoding.none(String.valueOf(e.getMessage())));
    }
  }

  private Decoding create(Format format) {
    Schema schema = format.schema();
    if (format.messageEncoding().equals(JsonDecoder.MESSAGE_ENCODING)) {
      return Decoding.by(JsonDecoder.of(schema));
    }
    if (schema == null || schema.encoding().isEmpty() || schema.encoding().equals("unknown")) {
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
