package dev.reprise.app.cli;

import picocli.CommandLine.Command;

/** The commands that take a recording. */
@Command(
    name = "bag",
    description = "Inspect, compare, play, re-execute, accept and make recordings.",
    subcommands = {
      BagInfoCommand.class,
      BagCatCommand.class,
      BagDiffCommand.class,
      BagPlayCommand.class,
      BagAcceptCommand.class,
      BagRecordCommand.class
    })
final class BagCommand {}
