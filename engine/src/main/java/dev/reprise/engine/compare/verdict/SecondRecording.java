package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.recording.trace.RecorderHealth;
import java.util.List;
import java.util.Map;

/**
 * The candidate, where it is a recording and not a resim.
 *
 * @param name as the user gave it
 * @param pairing how frames were paired, in words
 * @param shiftNs what to add to its log times to put them on the baseline's clock
 * @param topicNames for each renamed topic of the baseline, its name here
 * @param pairingAdvice what to try if frames find no partner
 * @param flags those of {@code bag diff} that line the two up in this way
 */
public record SecondRecording(
    String name,
    String pairing,
    long shiftNs,
    Map<String, String> topicNames,
    RecorderHealth health,
    String pairingAdvice,
    List<String> flags) {}
