package dev.reprise.engine.base.debug;

import java.io.Serializable;

/** A process that waits at a {@link Breakpoint}. Its ports are on the loopback address. */
public sealed interface Debuggee extends Serializable {
  String HOST = "127.0.0.1";

  record Jvm(int port) implements Debuggee {}

  /**
   * @param debugpyPort 0 if its interpreter has no debugpy
   * @param terminal the script that connects to pdb
   */
  record Python(int pdbPort, int debugpyPort, String terminal) implements Debuggee {}

  /** A graph's compiled node, which is sent its fire once a debugger is attached. */
  record Program(long pid) implements Debuggee {}

  /**
   * @param gdbScript takes gdb from the tap into the node's own code
   */
  record RosProcess(long pid, String gdbScript) implements Debuggee {}

  /**
   * @param socket the path of a Unix socket for pdb, since the process has a network of its own
   */
  record RosPython(String socket, String terminal) implements Debuggee {}
}
