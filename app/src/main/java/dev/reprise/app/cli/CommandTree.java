package dev.reprise.app.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/**
 * The commands. Describing one to picocli takes milliseconds, so only those that the arguments can
 * reach are.
 */
public final class CommandTree {
  private static final Map<Class<?>, List<Class<?>>> CHILDREN =
      Map.of(
          RepriseCommand.class,
              List.of(
                  DemoCommand.class,
                  BagCommand.class,
                  SuiteCommand.class,
                  BisectCommand.class,
                  GraphCommand.class,
                  Ros2Command.class,
                  NodeCommand.class,
                  InitCommand.class,
                  CompletionsCommand.class,
                  ToleranceCommand.class),
          BagCommand.class,
              List.of(
                  BagInfoCommand.class,
                  BagCatCommand.class,
                  BagDiffCommand.class,
                  BagCheckCommand.class,
                  BagPlayCommand.class,
                  BagAcceptCommand.class,
                  BagCutCommand.class,
                  BagRecordCommand.class,
                  BagRecoverCommand.class),
          GraphCommand.class,
              List.of(
                  GraphRunCommand.class,
                  GraphDiffCommand.class,
                  GraphCaptureCommand.class,
                  GraphValidateCommand.class));

  private CommandTree() {}

  /**
   * @param arguments none for all commands
   */
  public static CommandLine reaching(List<String> arguments) {
    CommandLine root = new CommandLine(new RepriseCommand());
    root.getCommandSpec()
        .version(
            "reprise "
                + Objects.toString(
                    RepriseCommand.class.getPackage().getImplementationVersion(),
                    "(not packaged)"));
    boolean isVerify =
        arguments.contains("--verify")
            && arguments.stream()
                .noneMatch(word -> word.matches("-h|--help") || names().contains(word));
    if (!isVerify) {
      addChildren(root, arguments.contains("completions") ? List.of() : arguments);
    }
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100);
  }

  /** Of the commands at the top. */
  static List<String> names() {
    return requireNonNull(CHILDREN.get(RepriseCommand.class)).stream()
        .map(CommandTree::name)
        .toList();
  }

  private static void addChildren(CommandLine parent, List<String> arguments) {
    List<Class<?>> children = CHILDREN.getOrDefault(parent.getCommand().getClass(), List.of());
    List<Class<?>> named =
        children.stream()
            .filter(child -> !arguments.isEmpty() && name(child).equals(arguments.getFirst()))
            .toList();
    for (Class<?> child : named.isEmpty() ? children : named) {
      // Only a command line of its own applies a command's model transformer.
      parent.addSubcommand(new CommandLine(child));
      addChildren(
          requireNonNull(parent.getSubcommands().get(name(child))),
          named.isEmpty() ? List.of() : arguments.subList(1, arguments.size()));
    }
  }

  private static String name(Class<?> command) {
    return requireNonNull(command.getAnnotation(Command.class)).name();
  }
}
