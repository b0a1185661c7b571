package dev.reprise.engine.compare.metric;

/** A metric on all the numbers of one field. Written on a message, it judges each field inside. */
public sealed interface NumberMetric extends Metric
    permits ErrorSize, Close, Angle, BoxIou, ListMetric {
  /** NaN where the lists are incomparable, and infinite after an overflow. */
  double measure(FieldNumbers numbers);
}
