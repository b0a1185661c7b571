package dev.reprise.engine.build;

import java.io.Serializable;
import java.util.List;

/**
 * A node type, ready to load.
 *
 * @param classpath absolute paths, the node's own classes first
 * @param sourceHash of everything in the node's folder and on its classpath
 */
public record NodeBuild(String className, List<String> classpath, String sourceHash)
    implements Serializable {}
