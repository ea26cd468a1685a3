package blindpole;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.control.Controller;
import blindpole.log.LogRecord;
import blindpole.rig.Belief;
import blindpole.rig.Rig;
import blindpole.rig.Truth;
import blindpole.runtime.Tick;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Holds the package table of docs/how-it-works.md. */
@Execution(ExecutionMode.CONCURRENT)
class ArchitectureTest {
  private static final String RUNTIME = "rig linux model control safety log runtime";
  private static final Map<String, String> MAY_IMPORT =
      Map.ofEntries(
          entry("rig", ""),
          entry("linux", ""),
          entry("model", "rig"),
          entry("control", "rig model"),
          entry("safety", "rig"),
          entry("log", "rig model"),
          entry("runtime", RUNTIME),
          entry("device", "rig linux"),
          entry("sim", "rig model"),
          entry("emulator", "rig linux sim"),
          entry("train", RUNTIME + " sim"),
          entry("papers", RUNTIME + " sim train"),
          entry("guest", RUNTIME + " sim train"),
          entry("gym", "rig model sim train"),
          entry("recording", "rig log"),
          entry("identify", RUNTIME + " sim train recording"),
          entry("feasibility", RUNTIME + " sim train"),
          entry("lab", RUNTIME + " device sim emulator"),
          entry("diagnosis", "rig model log"),
          entry("view", "rig log diagnosis"),
          entry(
              "cli",
              RUNTIME
                  + " device sim emulator train papers guest gym recording identify feasibility lab diagnosis view"));

  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Rig.class.getProtectionDomain().getCodeSource().getLocation());

  private static String layer(JavaClass type) {
    return type.getPackageName().split("\\.", -1)[1];
  }

  @Test
  void packagesImportOnlyWhatTheTableAllows() {
    List<String> breaches = new ArrayList<>();
    for (JavaClass type : MAIN) {
      List<String> allowed = List.of((MAY_IMPORT.get(layer(type)) + " " + layer(type)).split(" "));
      type.getDirectDependenciesFromSelf().stream()
          .filter(use -> use.getTargetClass().getPackageName().startsWith("blindpole."))
          .filter(use -> !allowed.contains(layer(use.getTargetClass())))
          .forEach(use -> breaches.add(use.getDescription()));
    }
    assertEquals(List.of(), breaches);
  }

  @Test
  void onlyDriversImportJsscAndPi4j() {
    noClasses()
        .that()
        .resideOutsideOfPackage("blindpole.device..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("jssc..", "com.pi4j..")
        .check(MAIN);
  }

  @Test
  void thePolicyReadsTheEstimateAndNeverTheFilter() {
    List<String> used =
        MAIN.stream()
            .filter(type -> type.getPackageName().equals("blindpole.control.policy"))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(use -> use.getTargetClass())
            .filter(type -> type.getPackageName().matches("blindpole.control(.estimator)?"))
            .map(JavaClass::getSimpleName)
            .distinct()
            .sorted()
            .toList();
    assertEquals(List.of("Estimate", "Tracking"), used);
  }

  @Test
  void onlyTheTrainerUsesTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage("blindpole.train..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector..")
        .check(MAIN);
  }

  /** A pivot encoder's angle is a {@link Truth}, and then a record's truth. */
  @Test
  void nothingThatDecidesAForceCanReachTheTrueState() {
    noClasses()
        .that()
        .resideInAnyPackage("blindpole.control..", "blindpole.safety..")
        .or()
        .belongToAnyOf(Tick.class)
        .should()
        .dependOnClassesThat()
        .areAssignableTo(Truth.class)
        .orShould()
        .accessField(LogRecord.class, "truth")
        .check(MAIN);
    noClasses().that().implement(Rig.class).should().implement(Truth.class).check(MAIN);
  }

  @Test
  void onlyTheRuntimeDrivesARig() {
    List<String> callers = new ArrayList<>();
    for (JavaClass type : MAIN) {
      type.getMethodCallsFromSelf().stream()
          .filter(call -> call.getName().equals("drive"))
          .filter(call -> call.getTargetOwner().isAssignableTo(Rig.class))
          .filter(call -> !layer(type).equals("runtime") && !type.isAssignableTo(Rig.class))
          .forEach(call -> callers.add(call.getDescription()));
    }
    assertEquals(List.of(), callers);
  }

  /** With the table above, which keeps the simulator out of reach, no angle has a way in. */
  @Test
  void aControllerIsHandedNothingThatCouldCarryAnAngle() {
    classes()
        .that()
        .implement(Controller.class)
        .should()
        .resideInAnyPackage("blindpole.control..", "blindpole.papers", "blindpole.guest")
        .allowEmptyShould(true)
        .check(MAIN);
    // The papers' laws share a package with their training, which does use the simulator.
    noClasses()
        .that()
        .implement(Controller.class)
        .or()
        .haveSimpleNameEndingWith("Law")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("blindpole.sim..")
        .check(MAIN);
    for (Method method : Controller.class.getMethods()) {
      for (Class<?> parameter : method.getParameterTypes()) {
        assertTrue(
            parameter.isPrimitive() || parameter.isEnum() || parameter == Belief.class,
            method.toString());
      }
    }
    assertEquals(
        1,
        List.of(Controller.class.getMethods()).stream()
            .filter(method -> method.getName().equals("command"))
            .mapToInt(Method::getParameterCount)
            .sum());
  }
}
