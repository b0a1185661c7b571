package dev.reprise.app.cli;

import picocli.CommandLine.Command;

/** The commands that take a recording. */
@Command(
    name = "bag",
    description = "Inspect, compare, re-execute and accept recordings.",
    subcommands = {
      BagInfoCommand.class,
      BagCatCommand.class,
      BagDiffCommand.class,
      BagPlayCommand.class,
      BagAcceptCommand.class
    })
final class BagCommand {}
