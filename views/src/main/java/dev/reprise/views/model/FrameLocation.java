package dev.reprise.views.model;

import dev.reprise.engine.compare.pair.Side;

/**
 * A place within the selected frame.
 *
 * @param path the field's, or empty where no field holds the byte
 * @param frameOffset a byte of that side's frame, or -1
 */
public record FrameLocation(String path, Side side, int frameOffset) {
  public static final FrameLocation NONE = new FrameLocation("", Side.BASELINE, -1);
}
