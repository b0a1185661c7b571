package dev.reprise.app.cli;

import picocli.CommandLine.Command;

/** The commands that take a recording. */
@Command(
    name = "bag",
    description = "Inspect, compare, check, play, re-execute, accept and make recordings.")
final class BagCommand {}
