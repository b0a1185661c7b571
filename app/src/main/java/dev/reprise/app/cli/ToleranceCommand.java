package dev.reprise.app.cli;

import picocli.CommandLine.Command;

/** The commands that make or check a tolerance file. */
@Command(
    name = "tolerance",
    description = "Check and suggest tolerance files.",
    subcommands = {ToleranceCheckCommand.class, ToleranceSuggestCommand.class})
final class ToleranceCommand {}
