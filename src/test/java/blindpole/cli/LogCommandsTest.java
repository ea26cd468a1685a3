package blindpole.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.rig.Fault;
import blindpole.view.Logs;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogCommandsTest {
  @TempDir Path folder;
  private Path log;
  private Path csv;

  @BeforeEach
  void writeLog() {
    log =
        Logs.write(
            folder.resolve("a.bplog"),
            1000,
            tick -> tick.fault = tick.tick == 999 ? Fault.JUMP : null);
    csv = folder.resolve("a.csv");
  }

  private List<CSVRecord> rows() throws IOException {
    try (Reader in = Files.newBufferedReader(csv)) {
      return CSVFormat.RFC4180.builder().setHeader().get().parse(in).getRecords();
    }
  }

  @Test
  void exportGivesBackTheLoggedNumbersExactly() throws IOException {
    assertEquals(Main.DONE, Invocation.of("export", log, "--out", csv).status());
    List<CSVRecord> rows = rows();
    assertEquals(1000, rows.size());
    for (CSVRecord row : rows) {
      assertTrue(row.isConsistent());
      assertEquals(
          Math.sin(Double.parseDouble(row.get("time_s"))),
          Double.parseDouble(row.get("position_m")));
    }
    CSVRecord last = rows.getLast();
    assertEquals(
        List.of("9.99", "0.1", "NaN", "30.0", "balance", "none", "jump"),
        List.of(
                "time_s",
                "estimated_angle_rad",
                "true_x_m",
                "lateness_us",
                "phase",
                "device_fault",
                "fault")
            .stream()
            .map(last::get)
            .toList());
  }

  @Test
  void exportTakesARangeOfTime() throws IOException {
    Invocation.of("export", log, "--out", csv, "--from", 2, "--to", 2.02);
    assertEquals(
        List.of("200", "201", "202"), rows().stream().map(row -> row.get("tick")).toList());
    assertEquals(Main.BAD_INPUT, Invocation.of("export", log, "--out", csv, "--from", 11).status());
    assertEquals(Main.BAD_INPUT, Invocation.of("export", log, "--from", 2, "--to", 1).status());
  }

  @Test
  void exportSavesWhatIsIntactAndFails() throws IOException {
    Logs.damage(log);
    Invocation export = Invocation.of("export", log, "--out", csv, "--json");
    assertEquals(Main.FAILED, export.status());
    assertTrue(export.out().contains("\"damaged_records\":1"), export.out());
    assertEquals(999, rows().size());
  }

  @Test
  void neitherCommandWritesOverALogOrARig() throws IOException {
    Path rig = Files.writeString(folder.resolve("rig.toml"), "name = 'mine'");
    for (Path precious : List.of(log, Files.copy(log, csv), rig)) {
      byte[] before = Files.readAllBytes(precious);
      assertEquals(Main.BAD_INPUT, Invocation.of("export", log, "--out", precious).status());
      assertEquals(Main.BAD_INPUT, Invocation.of("report", log, "--out", precious).status());
      assertArrayEquals(before, Files.readAllBytes(precious));
    }
  }

  @Test
  void evalReportsSurvivalBesideTheBaseline() throws IOException {
    Path html = folder.resolve("eval.html");
    Path model = Rigs.hastyModel(folder);
    Invocation.of(
        "eval", model, "--start", "upright", "--episodes", 2, "--seconds", 2, "--report", html);
    String report = Files.readString(html);
    assertTrue(report.contains("<td>0</td>\n<td>100.0% (15.8 to 100.0)</td>"), report);
    assertTrue(report.contains("baseline") && report.contains("survival-against-spread.svg"));
  }

  @Test
  void aReportSaysWhyAGoodModelScoresNothing() throws IOException {
    Path html = folder.resolve("eval.html");
    Path model = Rigs.hastyModel(folder);
    Invocation.of(
        "eval",
        model,
        "--start",
        "upright",
        "--episodes",
        2,
        "--seconds",
        2,
        "--noise",
        0.2,
        "--seed",
        77,
        "--alone",
        "--report",
        html);
    String report = Files.readString(html).replace("\n", "");
    for (String fact :
        List.of(
            "the model passes with",
            "fails with 0.0% in this test",
            "The pass mark",
            model.toString(),
            "seed 77",
            "(--noise)</td><td>0</td><td>0.2</td>")) {
      assertTrue(report.contains(fact), fact);
    }
  }

  @Test
  void aLogInPlaceOfARigPointsToIdentify() {
    Invocation train = Invocation.of("train", log, "--out", folder.resolve("a.model"));
    assertEquals(Main.BAD_INPUT, train.status());
    assertTrue(train.err().contains("blindpole identify " + log + " --out"), train.err());
  }
}
