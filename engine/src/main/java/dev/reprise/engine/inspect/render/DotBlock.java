package dev.reprise.engine.inspect.render;

import dev.reprise.engine.meaning.Vector;

/**
 * Some dots on their way to pixels. Its loops have no branch and use one index throughout, which
 * lets the compiler do several points at once.
 */
final class DotBlock {
  static final int SIZE = 1024;

  final float[] x = new float[SIZE];
  final float[] y = new float[SIZE];
  final float[] z = new float[SIZE];
  private final float[] ownX = new float[SIZE];
  private final float[] ownY = new float[SIZE];
  private final float[] ownZ = new float[SIZE];

  /** Returns how many dots it took. */
  int load(Dots dots, int start) {
    int count = Math.min(SIZE, dots.size() - start);
    System.arraycopy(dots.x, start, ownX, 0, count);
    System.arraycopy(dots.y, start, ownY, 0, count);
    System.arraycopy(dots.z, start, ownZ, 0, count);
    return count;
  }

  /** Given the dots' origin and axes in view coordinates. */
  void toView(Vector origin, Vector[] axes) {
    combine(x, (float) origin.x(), (float) axes[0].x(), (float) axes[1].x(), (float) axes[2].x());
    combine(y, (float) origin.y(), (float) axes[0].y(), (float) axes[1].y(), (float) axes[2].y());
    combine(z, (float) origin.z(), (float) axes[0].z(), (float) axes[1].z(), (float) axes[2].z());
  }

  /** As {@link Projection#pixelOfView}. */
  void toPixels(float perspective, float middleX, float middleY) {
    for (int i = 0; i < SIZE; i++) {
      float scale = 1 / (1 + z[i] * perspective);
      x[i] = middleX + x[i] * scale;
      y[i] = middleY + y[i] * scale;
      z[i] *= scale;
    }
  }

  private void combine(float[] sums, float base, float perX, float perY, float perZ) {
    for (int i = 0; i < SIZE; i++) {
      sums[i] = base + perX * ownX[i] + perY * ownY[i] + perZ * ownZ[i];
    }
  }
}
