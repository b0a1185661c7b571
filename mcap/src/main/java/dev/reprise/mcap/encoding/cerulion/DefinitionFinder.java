package dev.reprise.mcap.encoding.cerulion;

import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Finds the type behind a schema hash: among a recording's own definitions, then in a catalog. */
public final class DefinitionFinder {
  private record Place(TypeCatalog catalog, Supplier<Collection<String>> names) {}

  private final List<Place> places = new ArrayList<>();
  private String attachmentProblem = "";

  public DefinitionFinder(Recording recording, TypeCatalog catalog) {
    try {
      List<TypeCatalog.Embedded> documents =
          recording
              .attachment(SchemasAttachment.NAME)
              .map(SchemasAttachment::read)
              .orElse(List.of());
      List<String> names = documents.stream().map(TypeCatalog.Embedded::name).toList();
      // A type that the attachment leaves out is the built-in one, even if the workspace now
      // defines that name.
      for (TypeCatalog rest :
          documents.isEmpty() ? List.<TypeCatalog>of() : List.of(TypeCatalog.builtIn(), catalog)) {
        places.add(new Place(rest.withEmbedded(documents, SchemasAttachment.NAME), () -> names));
      }
    } catch (RecordingException | SchemaException e) {
      attachmentProblem = "; " + e.getMessage();
    }
    places.add(new Place(catalog, catalog::names));
    places.add(new Place(TypeCatalog.builtIn(), TypeCatalog.builtIn()::names));
  }

  /**
   * @param schemaName only a hint: it is {@code unknown} where the recorder could not tell
   * @throws SchemaException unless some definition's recomputed hash is the descriptor's
   */
  public MessageType find(String schemaName, Descriptor descriptor) {
    SchemaHash.checkRecipe(descriptor.recipe());
    String whyNot = null;
    for (Place place : places) {
      try {
        MessageType named = place.catalog().resolve(schemaName);
        long hash = SchemaHash.of(named, descriptor.recipe());
        if (hash == descriptor.schemaHash()) {
          return named;
        }
        whyNot =
            Objects.requireNonNullElse(
                whyNot,
                "the known definition of %s differs (hash %016x)".formatted(named.name(), hash));
      } catch (SchemaException e) {
        whyNot = Objects.requireNonNullElse(whyNot, String.valueOf(e.getMessage()));
      }
      for (String name : place.names().get()) {
        if (matches(place.catalog(), name, descriptor)) {
          return place.catalog().resolve(name);
        }
      }
    }
    throw new SchemaException(
        "no definition has the hash %016x: %s%s; put the recorded definition in the workspace's schemas folder"
            .formatted(descriptor.schemaHash(), whyNot, attachmentProblem));
  }

  private static boolean matches(TypeCatalog catalog, String name, Descriptor descriptor) {
    try {
      return SchemaHash.of(catalog.resolve(name), descriptor.recipe()) == descriptor.schemaHash();
    } catch (SchemaException brokenDefinition) {
      return false;
    }
  }
}
