package dev.reprise.editor.model;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What the command would say with the editor's text as its tolerance file. One of the two is null.
 */
public record Judgement(@Nullable Verdict verdict, @Nullable RepriseException failure) {}
