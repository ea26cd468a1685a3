package blindpole.model;

import blindpole.rig.BadInputException;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A trained controller: all that the tick needs, as named arrays whose meaning is the method's.
 *
 * @param rig what it was trained for
 * @param swingsUp whether it can start from hanging as well as upright
 * @param survival the share of held-out rigs that stayed up for 60 s from its hardest start
 * @param revision of the controller that it was trained and tested with
 */
public record Model(
    RigSpec rig,
    Method method,
    boolean swingsUp,
    double survival,
    int revision,
    Map<String, double[]> arrays) {
  /**
   * This program's controller. It goes up with any release that changes a force: in the estimator,
   * the policy, homing or the gate. A model of an earlier one is migrated when it is opened.
   */
  public static final int REVISION = 3;

  /** How a model was trained, which decides the controller that runs it. */
  public enum Method {
    DEFAULT,
    SCHAEFER,
    BAKKER
  }

  public Model {
    arrays = Collections.unmodifiableMap(new TreeMap<>(arrays));
  }

  /** A model of this program's controller. */
  public Model(
      RigSpec rig, Method method, boolean swingsUp, double survival, Map<String, double[]> arrays) {
    this(rig, method, swingsUp, survival, REVISION, arrays);
  }

  /** Whether it comes from an earlier controller, so that its survival is not this one's. */
  public boolean isMigrated() {
    return revision < REVISION;
  }

  /** The hardest start that it was trained for. */
  public Start hardestStart() {
    return swingsUp ? Start.HANGING : Start.UPRIGHT;
  }

  public double[] array(String name) {
    double[] values = arrays.get(name);
    if (values == null) {
      throw new BadInputException("the model has no array named " + name);
    }
    return values;
  }

  public double[] array(String name, int length) {
    double[] values = array(name);
    if (values.length != length) {
      throw new BadInputException(
          "the model's array " + name + " has " + values.length + " values, not " + length);
    }
    return values;
  }

  /** An array of network weights, which are single precision. */
  public float[] weights(String name, int length) {
    double[] values = array(name, length);
    float[] weights = new float[length];
    for (int i = 0; i < length; i++) {
      weights[i] = (float) values[i];
    }
    return weights;
  }

  /** Network weights as an array to store. */
  public static double[] widen(float[] weights) {
    return IntStream.range(0, weights.length).mapToDouble(i -> weights[i]).toArray();
  }

  /** This model with {@code more} arrays added, or replacing those of the same name. */
  public Model with(Map<String, double[]> more) {
    Map<String, double[]> all = new TreeMap<>(arrays);
    all.putAll(more);
    return new Model(rig, method, swingsUp, survival, revision, all);
  }

  /** This model, with a survival that this program has measured. */
  public Model withSurvival(double share) {
    return new Model(rig, method, swingsUp, share, arrays);
  }
}
