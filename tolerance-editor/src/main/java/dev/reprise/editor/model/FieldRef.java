package dev.reprise.editor.model;

/**
 * @param field a path without indexes; empty for the whole topic
 */
public record FieldRef(String topic, String field) {

  public String describe() {
    return field.isEmpty() ? topic : field + " on " + topic;
  }
}
