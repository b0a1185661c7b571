package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;

/** How the candidate's trajectory is moved onto the baseline's before the two are compared. */
public enum Alignment {
  NONE,
  /** So that the first poses coincide. */
  ORIGIN,
  /** By the rotation and translation that fit the positions best (Umeyama, 1991). */
  SE3,
  /** As {@link #SE3}, with a scale too. */
  SIM3;

  /** Positions whose second spread is a smaller share of the first lie on a line. */
  private static final double LEAST_SPREAD = 1e-12;

  /**
   * What to do to each pose of the candidate.
   *
   * @param pairs at least one
   * @throws UnreadableException if the positions do not determine a rotation
   */
  public UnaryOperator<Pose> fit(Iterable<PosePair> pairs) {
    PosePair first = pairs.iterator().next();
    return switch (this) {
      case NONE -> UnaryOperator.identity();
      case ORIGIN -> moving(first.baseline().times(first.candidate().inverse()), 1);
      case SE3, SIM3 -> umeyama(pairs);
    };
  }

  private UnaryOperator<Pose> umeyama(Iterable<PosePair> pairs) {
    long count = 0;
    Vector baselineMean = Vector.ZERO;
    Vector candidateMean = Vector.ZERO;
    double candidateSquares = 0;
    DMatrixRMaj covariance = new DMatrixRMaj(3, 3);
    // Welford's update, which stays exact far from the origin.
    for (PosePair pair : pairs) {
      count++;
      Vector step = pair.candidate().position().minus(candidateMean);
      candidateMean = candidateMean.plus(step.times(1.0 / (double) count));
      baselineMean =
          baselineMean.plus(
              pair.baseline().position().minus(baselineMean).times(1.0 / (double) count));
      CommonOps_DDRM.multAddTransB(
          column(pair.baseline().position().minus(baselineMean)), column(step), covariance);
      candidateSquares += step.dot(pair.candidate().position().minus(candidateMean));
    }
    SingularValueDecomposition_F64<DMatrixRMaj> svd =
        DecompositionFactory_DDRM.svd(true, true, true);
    if (!Double.isFinite(CommonOps_DDRM.elementSum(covariance)) || !svd.decompose(covariance)) {
      throw new UnreadableException("The runs cannot be aligned, since a position is not finite.");
    }
    DMatrixRMaj left = svd.getU(null, false);
    DMatrixRMaj spreads = svd.getW(null);
    DMatrixRMaj right = svd.getV(null, false);
    SingularOps_DDRM.descendingOrder(left, false, spreads, right, false);
    if (spreads.get(1, 1) <= LEAST_SPREAD * spreads.get(0, 0)) {
      throw new UnreadableException(
          "A straight or standing run cannot be aligned by its positions. Use `align: origin`.");
    }
    // Without this sign the best fit could be a mirror image.
    double sign = Math.signum(CommonOps_DDRM.det(left) * CommonOps_DDRM.det(right));
    CommonOps_DDRM.multCols(left, new double[] {1, 1, sign});
    Quaternion turn = Quaternion.ofMatrix(CommonOps_DDRM.multTransB(left, right, null).getData());
    double scale =
        this == SIM3
            ? (spreads.get(0, 0) + spreads.get(1, 1) + sign * spreads.get(2, 2)) / candidateSquares
            : 1;
    return moving(
        new Pose(baselineMean.minus(turn.rotate(candidateMean).times(scale)), turn), scale);
  }

  /** An orientation that was never set stays so. */
  private static UnaryOperator<Pose> moving(Pose transform, double scale) {
    return pose -> {
      Pose moved = transform.times(new Pose(pose.position().times(scale), pose.orientation()));
      return pose.orientation().isZero() ? new Pose(moved.position(), pose.orientation()) : moved;
    };
  }

  private static DMatrixRMaj column(Vector vector) {
    return new DMatrixRMaj(new double[] {vector.x(), vector.y(), vector.z()});
  }
}
