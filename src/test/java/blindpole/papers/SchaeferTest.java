package blindpole.papers;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.rig.State;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class SchaeferTest {
  private final SplittableRandom random = new SplittableRandom(1);
  private final Balancing task = new Balancing(Rigs.CLASSIC, Balancing.Starts.ANYWHERE);
  private final List<Recording> recordings =
      Recording.collect(task, new BlindPushes(task.pushN(), random), 4000, random);

  @Test
  void whiteningFindsTheForcesShareOfTheSecondDifference() {
    double[] constants = Whitening.fit(recordings);
    // The Euler step shows a force two readings later, as h² F / (M + m − 3 m / 4).
    double share = 0.02 * 0.02 / 1.025;
    for (int lag = 0; lag < Differences.FORCES; lag++) {
      assertEquals(lag == 1 ? share : 0, constants[Differences.SIZE + lag], 0.002 * share);
    }
  }

  @Test
  void backpropagationThroughTimeAgreesWithFiniteDifferences() {
    double[][] rows = recordings.getFirst().rows(Whitening.fit(recordings), task.pushN());
    // A first state this large reaches the bend of tanh, whose slope is then tested too.
    double[] initial = random.doubles(StateRnn.NEURONS, -5, 5).toArray();
    Unfolding loss = new Unfolding(List.of(new Unfolding.Window(rows, 1, 10, 3, initial)), 0.1, 2);
    double[] weights = random.doubles(StateRnn.WEIGHTS, -0.4, 0.4).toArray();
    for (int neuron = 0; neuron < StateRnn.NEURONS; neuron++) {
      weights[neuron * StateRnn.NEURONS + neuron] += 0.6;
    }
    double[] gradient = new double[weights.length];
    double value = loss.evaluate(weights, gradient);
    double[] unused = new double[weights.length];
    for (int i = 0; i < weights.length; i++) {
      double nudge = 3e-4;
      double[] nudged = weights.clone();
      nudged[i] += nudge;
      double above = loss.evaluate(nudged, unused);
      nudged[i] -= 2 * nudge;
      double slope = (above - loss.evaluate(nudged, unused)) / (2 * nudge);
      assertEquals(slope, gradient[i], 0.002 * Math.abs(slope) + 3e-7 * value / nudge, "" + i);
    }
  }

  @Test
  void theNetworkReconstructsTheStateThatItNeverSaw() {
    Reconstruction network = new Reconstruction(task, recordings, random);
    double untrained = leastCorrelation(network);
    network.learn(recordings, random);
    double trained = leastCorrelation(network);
    assertTrue(untrained < 0.95 && trained > 0.95, untrained + " then " + trained);
  }

  private double leastCorrelation(Reconstruction network) {
    return Correlations.measure(task, network, random).stream()
        .mapToDouble(Correlations.Fit::correlation)
        .min()
        .orElseThrow();
  }

  @Test
  void theCriticLearnsToBalanceFromFailuresAlone() {
    Model stored = ModelFile.read(Path.of("src/test/resources/blindpole/schaefer.model"));
    Ahc ahc = new Ahc(task, stored);
    Balancing scored = task.from(Balancing.Starts.RANDOM);
    assertTrue(scored.meanSteps(new SchaeferLaw(ahc.model()), 20, 1000, random) < 30);
    for (int trial = 0; trial < 1500; trial++) {
      ahc.trial(random);
    }
    assertTrue(scored.meanSteps(new SchaeferLaw(ahc.model()), 20, 1000, random) > 500);
  }

  @Test
  void onlyFailureAndScoringLookAtTheTrueState() {
    noClasses()
        .that()
        .haveNameNotMatching(
            ".*\\.(Balancing|BlindSequence|Correlations|LearnedController|.*Test)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(State.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("blindpole.sim")
        .check(new ClassFileImporter().importPackagesOf(Schaefer.class));
  }
}
