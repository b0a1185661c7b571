package dev.reprise.engine.inspect;

/**
 * One thing that a recording says of the run behind it.
 *
 * @param name in lower case
 */
public record RunFact(String name, String value, boolean worrying) {
  public static final String HEALTH = "health";
  public static final String VERSION = "cerulion";
}
