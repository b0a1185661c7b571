package dev.reprise.app.completion;

import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The script for each shell. All three find the command among the words typed so far, and then
 * offer its subcommands, options and values; none starts a JVM. picocli's own generator has no fish
 * or native zsh form, and offers an enum's values only in capitals.
 */
public enum CompletionScript {
  BASH,
  ZSH,
  FISH;

  public String of(CommandSpec root) {
    return switch (this) {
      case BASH -> BashCompletion.script(root);
      case ZSH -> ZshCompletion.script(root);
      case FISH -> FishCompletion.script(root);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
