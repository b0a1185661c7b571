package dev.reprise.engine.live.attach;

import dev.reprise.engine.runtime.link.MessageCodec;

/** What another command asks of a running graph. */
enum AttachRequest {
  CAPTURE,
  RECORD_FRAMES,
  RECORD_RUN,
  /** Ends a recording. */
  LEAVE;

  static final MessageCodec<AttachRequest> CODEC =
      new MessageCodec<>(AttachRequest.class, null, null);
}
