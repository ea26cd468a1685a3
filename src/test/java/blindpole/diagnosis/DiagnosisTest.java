package blindpole.diagnosis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.diagnosis.Mistake.Outcome;
import blindpole.log.LogReader;
import blindpole.log.LogRecord;
import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The long form: -Dcases=40 for each cause, with -Dfrom=SEED and -Dmodel=FILE if wanted. */
@Execution(ExecutionMode.CONCURRENT)
class DiagnosisTest {
  private static final int CASES = Integer.getInteger("cases", 2);
  private static final long FROM = Long.getLong("from", 0);
  private static final Model MODEL =
      ModelFile.read(Path.of(System.getProperty("model", Rigs.MODEL_FILE.toString())));

  /** Some mistakes seldom fell a good controller. */
  private static final int DRAWS_FOR_A_CASE = 200;

  private static final String UNSURE = "unsure";
  private static final Map<Cause, String> WORDS =
      Map.of(
          Cause.POLE, "the pole's",
          Cause.CART, "the cart's mass",
          Cause.GAIN, "the motor's gain",
          Cause.FRICTION, "friction",
          Cause.DELAY, "the delay",
          Cause.BLOW, "a blow");

  /** What a user would read as the cause. A fault's own remedy counts as a wrong one. */
  private static String blamed(String diagnosis) {
    return Arrays.stream(Cause.values())
        .filter(cause -> diagnosis.startsWith("Most likely " + WORDS.get(cause)))
        .map(Cause::name)
        .findFirst()
        .orElse(diagnosis.contains(UNSURE) ? UNSURE : "other");
  }

  /** What is blamed in the first runs that fail with this mistake. */
  private static List<String> findings(Cause cause, int cases, long from) {
    List<String> found =
        LongStream.range(from, from + (long) DRAWS_FOR_A_CASE * cases)
            .mapToObj(seed -> Mistake.draw(MODEL.rig(), cause, seed).fly(MODEL, 0, null))
            .filter(outcome -> outcome.result().failed())
            .limit(cases)
            .map(outcome -> blamed(outcome.diagnosis()))
            .toList();
    Map<String, Integer> counts = new TreeMap<>();
    found.forEach(one -> counts.merge(one, 1, Integer::sum));
    System.out.println(
        "Failed runs with " + (cause == null ? "roughness 3" : cause) + ": " + counts);
    return found;
  }

  @Test
  void namesTheCauseOfMostFailedRunsAndIsUnsureOfMostOthers() {
    int right = 0;
    int unsure = 0;
    int all = 0;
    for (Cause cause : List.of(Cause.POLE, Cause.GAIN, Cause.FRICTION, Cause.DELAY, Cause.BLOW)) {
      List<String> found = findings(cause, CASES, FROM + all * 1000L);
      right += Collections.frequency(found, cause.name());
      unsure += Collections.frequency(found, UNSURE);
      all += found.size();
    }
    int wrong = all - right - unsure;
    String score = "%d right and %d unsure of %d".formatted(right, unsure, all);
    System.out.println(score);
    assertTrue(all >= 4 * CASES && right >= 0.8 * all && wrong <= Math.max(1, unsure), score);
  }

  @Test
  @EnabledIfSystemProperty(named = "cases", matches = ".+")
  void seldomBlamesARigThatIsOnlyRough() {
    List<String> found = findings(null, CASES / 2, FROM - 1_000_000);
    assertTrue(2 * Collections.frequency(found, UNSURE) > found.size());
  }

  @Test
  void aGoodRunHasNone() {
    Outcome good = new Mistake(MODEL.rig().withSpread(0), 1, 0, 0, 1).fly(MODEL, 0, null);
    assertTrue(good.result().balanced());
    assertNull(good.diagnosis());
  }

  @Test
  void givesThePolesMassAndTheNextCommandWithOrWithoutALog(@TempDir Path folder) {
    RigSpec light =
        MODEL.rig().withSpread(0).scaled(RigKey.POLE_MASS, 0.2).scaled(RigKey.POLE_INERTIA, 0.2);
    Mistake mistake = new Mistake(light, 1, 0, 0, 1);
    Path file = folder.resolve("my run.bplog");
    String logged = mistake.fly(MODEL, 0, file).diagnosis();
    assertNotNull(logged);
    Matcher mass = Pattern.compile("the pole's mass is about ([\\d.]+) kg").matcher(logged);
    assertTrue(mass.find() && logged.contains("`blindpole identify '" + file + "' --out"), logged);
    assertEquals(light.pole().massKg(), Double.parseDouble(mass.group(1)), 0.08);

    String unlogged = mistake.fly(MODEL, 0, null).diagnosis();
    assertTrue(unlogged.contains(mass.group()) && unlogged.contains("log a run"), unlogged);

    // The page's way, and with no truth to lean on.
    BlackBox box = new BlackBox(MODEL.rig());
    try (LogReader log = LogReader.open(file)) {
      for (LogRecord record = new LogRecord(); log.next(record); box.accept(record)) {
        record.truth.set(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
      }
    }
    assertEquals(logged, Diagnosis.of(box.failure(), true, file.toString()));
  }
}
