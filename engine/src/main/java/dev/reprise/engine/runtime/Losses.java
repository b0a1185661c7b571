package dev.reprise.engine.runtime;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.io.Serializable;
import java.util.Arrays;

/** The steps that a recorder left out, counted by channel. */
public final class Losses implements Serializable {
  private static final long serialVersionUID = 1;

  private final long[] frames;
  private final long[] gaps;
  private final boolean[] inGap;
  private long firstClockNs = Long.MAX_VALUE;

  public Losses(int channels) {
    frames = new long[channels];
    gaps = new long[channels];
    inGap = new boolean[channels];
  }

  public void lose(Frame frame) {
    int channel = frame.channel().index();
    firstClockNs = Math.min(firstClockNs, frame.logTimeNs());
    frames[channel]++;
    gaps[channel] += inGap[channel] ? 0 : 1;
    inGap[channel] = true;
  }

  public void keep(Frame frame) {
    inGap[frame.channel().index()] = false;
  }

  public Losses copy() {
    Losses copy = new Losses(frames.length);
    copy.add(this);
    return copy;
  }

  public void add(Losses more) {
    Arrays.setAll(frames, channel -> frames[channel] + more.frames[channel]);
    Arrays.setAll(gaps, channel -> gaps[channel] + more.gaps[channel]);
    firstClockNs = Math.min(firstClockNs, more.firstClockNs);
  }

  public long frames(Channel channel) {
    return frames[channel.index()];
  }

  public boolean any() {
    return firstClockNs != Long.MAX_VALUE;
  }

  long gaps(Channel channel) {
    return gaps[channel.index()];
  }

  public long firstClockNs() {
    return firstClockNs;
  }
}
