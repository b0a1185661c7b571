package dev.reprise.node.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The type that a message class was generated from. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Definition {
  String name();

  /** Self-contained .msg text, a line each, since one Java constant holds at most 64 KB. */
  String[] lines();
}
