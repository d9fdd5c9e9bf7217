package dev.dengon.examples;

import java.util.List;
import java.util.Random;

/** A point mass in a plane. */
record Body(double mass, double x, double y, double speedX, double speedY) {
  private static final double TIME_STEP = 0.01;

  /** Keeps the pull of a near body finite, and that of a body on itself zero. */
  private static final double SOFTENING = 0.01;

  static Body random(Random random) {
    return new Body(random.nextDouble(1, 2), random.nextGaussian(), random.nextGaussian(), 0, 0);
  }

  /** Returns this body one step later. The order of the bodies decides how the sums round. */
  Body pulledBy(List<Body> bodies) {
    double newSpeedX = speedX;
    double newSpeedY = speedY;
    for (Body other : bodies) {
      double dx = other.x - x;
      double dy = other.y - y;
      double squared = dx * dx + dy * dy + SOFTENING;
      double pull = TIME_STEP * other.mass / (squared * Math.sqrt(squared));
      newSpeedX += pull * dx;
      newSpeedY += pull * dy;
    }
    return new Body(
        mass, x + TIME_STEP * newSpeedX, y + TIME_STEP * newSpeedY, newSpeedX, newSpeedY);
  }
}
