package blindpole.control.estimator;

import static blindpole.control.estimator.Parameters.SIZE;

import blindpole.rig.State;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/** A {@link FilterStep} as whole matrices. */
public final class TextbookFilter {
  private TextbookFilter() {}

  public static FilterStep randomStep(SplittableRandom random) {
    FilterStep step = new FilterStep();
    FilterStep.CART_PLACES.forEach(i -> step.cart[i] = random.nextDouble(-1, 1));
    FilterStep.POLE_PLACES.forEach(i -> step.pole[i] = random.nextDouble(-1, 1));
    FilterStep.READING_PLACES.forEach(i -> step.reading[i] = random.nextDouble(-1, 1));
    Arrays.setAll(step.drift, i -> i < State.SIZE ? 0 : random.nextDouble());
    step.lever = random.nextGaussian();
    step.h = 0.1;
    step.reach = 0.005;
    step.forceVariance = 3;
    step.poleVariance = 2;
    step.positionVariance = 0.1;
    step.readingVariance = 0.5;
    step.pushUnit = 0.7;
    step.trusted = true;
    return step;
  }

  public static RealVector push(FilterStep step) {
    return vector(step.reach, step.h, step.lever * step.reach, step.lever * step.h);
  }

  private static RealVector turn(FilterStep step) {
    return vector(0, 0, step.reach, step.h);
  }

  private static RealVector vector(double... first) {
    return MatrixUtils.createRealVector(Arrays.copyOf(first, SIZE));
  }

  public static RealMatrix transition(FilterStep step) {
    RealMatrix f = MatrixUtils.createRealIdentityMatrix(SIZE);
    f.setEntry(State.X, State.SPEED, step.h);
    f.setEntry(State.ANGLE, State.RATE, step.h);
    return f.add(push(step).outerProduct(vector(step.cart)))
        .add(turn(step).outerProduct(vector(step.pole)));
  }

  /** F P Fᵀ + Q. */
  public static RealMatrix predicted(RealMatrix p, FilterStep step) {
    RealMatrix q =
        MatrixUtils.createRealDiagonalMatrix(step.drift)
            .add(push(step).outerProduct(push(step).mapMultiply(step.forceVariance)))
            .add(turn(step).outerProduct(turn(step).mapMultiply(step.poleVariance)));
    q.addToEntry(State.X, State.X, step.positionVariance);
    return transition(step).multiply(p).multiply(transition(step).transpose()).add(q);
  }
}
