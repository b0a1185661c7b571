package dev.reprise.app.cli;

import picocli.CommandLine.Command;

/** The commands that take a recording. */
@Command(
    name = "bag",
    description = "Inspect, re-execute and accept recordings.",
    subcommands = {
      BagInfoCommand.class,
      BagCatCommand.class,
      BagPlayCommand.class,
      BagAcceptCommand.class
    })
final class BagCommand {}
