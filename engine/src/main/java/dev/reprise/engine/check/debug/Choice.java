package dev.reprise.engine.check.debug;

/**
 * The fire at which to stop.
 *
 * @param why a sentence, or empty for a fire that the user named
 */
record Choice(Fire fire, String why) {}
