package dev.reprise.engine.runtime.processnode;

/** What a node can be asked. A reply has its request's code. */
enum Request {
  START(1),
  FIRE(2),
  SAVE(3),
  RESTORE(4),
  SIGNALS(5),
  CLOSE(6),
  /** Only for the Python client: listen for a debugger, and stop in the next fire. */
  DEBUG(7);

  final int code;

  Request(int code) {
    this.code = code;
  }
}
