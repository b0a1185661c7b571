package dev.reprise.engine.runtime.link;

/** What the parent may ask of a running child. */
public enum Request {
  STOP,
  CHECKPOINT,
  /** To say {@link HostEvent.Between#AT_REST} soon, even if it is waiting. */
  REST
}
