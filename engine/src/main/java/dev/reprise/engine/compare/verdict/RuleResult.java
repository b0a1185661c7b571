package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.compare.metric.Rule;

/**
 * What one rule made of one field over a whole topic.
 *
 * @param field for {@code ignore}, where the rule is written; the empty path is the whole topic
 * @param worstValue the metric's value furthest from passing: NaN if incomparable, infinite after
 *     an overflow
 * @param worstIndex the earliest recorded frame that has it
 * @param absorbedFrames those in which the field differs and the rule lets it pass
 * @param wantsNonFiniteMatch whether it failed on NaNs or infinities that are the same in both runs
 */
public record RuleResult(
    String field,
    Rule rule,
    double worstValue,
    long worstIndex,
    long absorbedFrames,
    long failedFrames,
    boolean wantsNonFiniteMatch) {}
