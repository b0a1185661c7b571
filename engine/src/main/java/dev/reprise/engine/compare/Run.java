package dev.reprise.engine.compare;

import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.encoding.Decoding;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison, wherever its frames come from.
 *
 * @param frames in log-time order
 * @param names null where the trace does not lie in order among the frames, so that it tells
 *     nothing of them
 * @param producers the nodes that write each topic, where that is known
 * @param cutShort asked once the frames have ended: whether a failure ended them within a step
 */
public record Run(
    List<Channel> channels,
    FrameCursor frames,
    Function<Channel, Decoding> decodings,
    @Nullable TraceNames names,
    Map<String, List<String>> producers,
    BooleanSupplier cutShort) {}
