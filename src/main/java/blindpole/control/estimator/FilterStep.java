package blindpole.control.estimator;

import static blindpole.control.estimator.Parameters.DAMPING;
import static blindpole.control.estimator.Parameters.ENCODER_ERROR;
import static blindpole.control.estimator.Parameters.INVERSE_LENGTH;
import static blindpole.control.estimator.Parameters.LATENESS;
import static blindpole.control.estimator.Parameters.SIZE;
import static blindpole.rig.State.ANGLE;
import static blindpole.rig.State.RATE;
import static blindpole.rig.State.SPEED;
import static blindpole.rig.State.X;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One tick of the filter, linearised, and reused in place:
 *
 * <pre>
 * F = I + h (e_x e_speedᵀ + e_angle e_rateᵀ) + push cartᵀ + turn poleᵀ
 * Q = forceVariance push pushᵀ + poleVariance turn turnᵀ + positionVariance e_x e_xᵀ + diag(drift)
 * </pre>
 *
 * push = (reach, h, lever reach, lever h) and turn = (0, 0, reach, h) are what a unit acceleration
 * of the cart and of the pole do to the four states.
 */
public final class FilterStep {
  /** The places at which {@link #cart}, {@link #pole} and {@link #reading} may be other than 0. */
  public static final List<Integer> CART_PLACES =
      IntStream.range(SPEED, ENCODER_ERROR).filter(i -> i != LATENESS).boxed().toList();

  public static final List<Integer> POLE_PLACES = List.of(ANGLE, RATE, INVERSE_LENGTH, DAMPING);
  public static final List<Integer> READING_PLACES =
      IntStream.concat(
              IntStream.of(X, SPEED, ANGLE, LATENESS), IntStream.range(ENCODER_ERROR, SIZE))
          .boxed()
          .toList();

  /** The Jacobian of the cart's acceleration. */
  public final double[] cart = new double[SIZE];

  /** The Jacobian of the pole's angular acceleration, the cart's being held. */
  public final double[] pole = new double[SIZE];

  /** The pole's angular acceleration for each m/s² of the cart's. */
  public double lever;

  /** The tick's length, s, and how far a unit acceleration moves a position in it, s². */
  public double h;

  public double reach;

  public double forceVariance;
  public double poleVariance;
  public double positionVariance;
  public final double[] drift = new double[SIZE];

  /** H, the Jacobian of the reading. */
  public final double[] reading = new double[SIZE];

  /** R, m². */
  public double readingVariance;

  /** P Hᵀ; zero without a reading. */
  public final double[] withReading = new double[SIZE];

  /** The reading less its prediction, m. */
  public double innovation;

  /** S = H P Hᵀ + R, or more for a reading that is mistrusted, m². */
  public double innovationVariance = 1;

  /** Whether there was a reading, and it was taken at its word. */
  public boolean trusted;

  /** The unit of the network's {@link Outputs#PUSH}, m/s². */
  public double pushUnit;
}
