package dev.reprise.engine.recording.delivery;

/** What an answer in a delivery log is to. It is stored as its ordinal plus 1. */
public enum Question {
  STEADY_TIME,
  SYSTEM_TIME,
  SIM_TIME,
  PUBLISHERS,
  SUBSCRIBERS,
  SERVER_AVAILABLE,
  /** Only in format 1. */
  TRIGGER,
  OFFERED_QOS,
  OS_STEADY_TIME,
  OS_SYSTEM_TIME,
  RANDOM,
  NEW_THREAD,
  FED
}
