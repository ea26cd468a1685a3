package blindpole.recording;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.rig.BadInputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Struct;

class RecordingTest {
  private static final Columns NONE = Columns.USUAL;
  private static final String ROWS = "5,0.1,1\n5.02,0.125,-0.5\n5.04,0.15,0\n";
  private static final String CLEAN = "time,position,command\n" + ROWS;

  @TempDir Path folder;

  private static Recording whole(Path file, Columns columns) {
    return Recording.read(file, columns, 0, Double.POSITIVE_INFINITY);
  }

  private Trace read(String text, Columns options) throws IOException {
    return whole(Files.writeString(folder.resolve("log.csv"), text), options).trace();
  }

  private static void assertClean(Trace trace) {
    assertArrayEquals(new double[] {0, 0.02, 0.04}, trace.timeS, 1e-12);
    assertArrayEquals(new double[] {0.1, 0.125, 0.15}, trace.positionM, 1e-12);
    assertArrayEquals(new double[] {1, -0.5, 0}, trace.command, 1e-12);
  }

  static Stream<String> sameAsClean() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(',', ';').replace('.', ','),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",\n"),
        "Run 3, the 24\" pole\n# units: SI\n\n" + CLEAN + "End of log\n",
        "# time,position,command\n" + ROWS,
        CLEAN.replace("5.04", "time,position,command\nNA,0.14,1\n5.04"),
        CLEAN.replace('-', '−'),
        "t,x,u,note\n5,0.1,1,\"two\nlines\"\n5.02,0.125,-0.5,\n5.04,0.15,0,\n",
        "T,Cart Position,Motor Command\n" + ROWS,
        "t,x,u\n\"5\",\"0,1\",\"1\"\n\"5,02\",\"0,125\",\"-0,5\"\n\"5,04\",\"0,15\",\"0\"\n",
        "t [ms],x (cm),Q,note\n0,10,1,\"a, b\"\n20,12.5,-0.5,NA\n40,15,0,\n",
        "time,pos,u\nms,mm,V\n0,100,1\n20,125,-0.5\n40,150,0\n",
        "timestamp,x,u\n1000000,0.1,1\n1020000,0.125,-0.5\n1040000,0.15,0\n",
        timed("Time (μs)", "0", "20000", "40000"),
        timed("Time [µs]", "0", "20000", "40000"),
        "time_s,position_m,force_n\ns,m,N\n" + ROWS,
        "t,x,theta,drive\n5,0.1,3,1\n5.02,0.125,3,-0.5\n5.04,0.15,3,0\n",
        "t,x,u\n5.04,0.15,0\n5.02,0.125,-0.5\n5,0.1,1\n",
        timed("time", "06:59.98", "07:00.00", "07:00.02"),
        timed("time", "59:59.98", "00:00.00", "00:00.02"),
        timed("time", "13:05:01:000", "13:05:01:020", "13:05:01:040"),
        timed(
            "timestamp",
            "2024-01-31T23:59:59.98Z",
            "2024-02-01T00:00:00Z",
            "2024-02-01T00:00:00.02Z"),
        timed("Date/Time", "1/2/24 12:59:59.96 PM", "1/2/24 12:59:59.98 PM", "1/2/24 1:00:00 PM"),
        timed("millis", "65500", "65520", "4"),
        timed("micros", "2147450000", "2147470000", "-2147477296"),
        CLEAN.replace("5.04", "0.3,7,7\n5.04"),
        CLEAN.replaceAll("(?m)^", "12:00:01.250 -> "),
        CLEAN.replace(',', ' ').replaceAll("(?m)^", "12:00:01.250 -> "),
        "Ready, kp=3\nt:0,x:0.1,u:1\nt:20,x:0.125,u:-0.5\nt:40,x:0.15,u:0\n",
        """
        Time = 0 ms Pos = 100 mm PWM = 1
        Time = 20 ms Pos = 125 mm PWM = -0.5
        Time = 40 ms Pos = 150 mm PWM = 0
        """,
        "10:00:00.100 -> x=0.1 u=1\n10:00:00.120 -> x=0.125 u=-0.5\n10:00:00.140 -> x=0.15 u=0\n",
        ">t:5\n>x:0.1\n>u:1\n>t:5.02\n>x:0.125\n>u:-0.5\n>t:5.04\n>x:0.15\n>u:0\n");
  }

  private static String timed(String name, String first, String second, String third) {
    return "%s,x,u\n%s,0.1,1\n%s,0.125,-0.5\n%s,0.15,0\n".formatted(name, first, second, third);
  }

  private static String ramp(String before, int count, double step) {
    return IntStream.range(0, count)
        .mapToObj(i -> "" + i * step)
        .collect(Collectors.joining(",", before, "\n"));
  }

  @Test
  void readsChannelsInRows() throws IOException {
    Trace named = read(ramp("u,", 90, 2) + ramp("t,", 90, 0.01) + ramp("x_mm,", 90, 1), NONE);
    Columns numbers = new Columns("2", "3", "1", null, null, null, null, null);
    Trace bare = read(ramp("", 90, 2) + ramp("", 90, 0.01) + ramp("", 90, 0.001), numbers);
    for (Trace trace : List.of(named, bare)) {
      assertEquals(90, trace.rows());
      assertArrayEquals(
          new double[] {0.89, 0.089, 178},
          new double[] {trace.timeS[89], trace.positionM[89], trace.command[89]},
          1e-12);
    }
  }

  @Test
  void ofAClockThatRestartsTakesTheRunThatMovesAndSaysSo() throws IOException {
    StringBuilder text = new StringBuilder("t,x,u\n");
    for (int row = 0; row < 100; row++) {
      text.append(
          row < 60 ? 50 + row / 100.0 + ",0,0\n" : (row - 60) / 100.0 + "," + row / 1e3 + ",1\n");
    }
    Path file = Files.writeString(folder.resolve("log.csv"), text);
    Recording whole = whole(file, NONE);
    assertEquals(40, whole.trace().rows());
    assertTrue(whole.notes().getFirst().contains("from 0.60 to 0.99 s"), whole.notes().toString());
    assertEquals(60, Recording.read(file, NONE, 0, 0.595).trace().rows());
  }

  private static Matrix matrix(int rows, double... values) {
    Matrix matrix = Mat5.newMatrix(rows, values.length / rows);
    IntStream.range(0, values.length).forEach(i -> matrix.setDouble(i, values[i]));
    return matrix;
  }

  private Path saved(MatFile mat) throws IOException {
    return Mat5.writeToFile(mat, folder.resolve("log.mat").toFile()).toPath();
  }

  private static Struct signal(Matrix values) {
    return Mat5.newStruct()
        .set("time", matrix(3, 5, 5.02, 5.04))
        .set("signals", Mat5.newStruct().set("values", values).set("label", Mat5.newString("")));
  }

  @Test
  void readsMatFiles() throws IOException {
    MatFile simulink =
        Mat5.newMatFile()
            .addArray("Ts", Mat5.newScalar(0.02))
            .addArray("x", signal(matrix(3, 0.1, 0.125, 0.15)))
            .addArray("angle_deg", signal(matrix(3, 0, 90, 180)))
            .addArray("u", signal(matrix(1, 1, -0.5, 0)));
    Recording read = whole(saved(simulink), NONE.withAngle("angle", null));
    assertClean(read.trace());
    assertArrayEquals(new double[] {0, Math.PI / 2, Math.PI}, read.angleRad(), 1e-12);

    Matrix table = matrix(3, 5, 5.02, 5.04, 0.1, 0.125, 0.15, 1, -0.5, 0);
    Path file = saved(Mat5.newMatFile().addArray("data", table));
    assertClean(whole(file, new Columns("1", "data#2", "3", null, null, null, null, null)).trace());
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 150));
    String message = assertThrows(BadInputException.class, () -> whole(file, NONE)).getMessage();
    assertTrue(message.contains("damaged"), message);
  }

  @ParameterizedTest
  @MethodSource
  void sameAsClean(String text) throws IOException {
    assertClean(read(text, NONE));
  }

  @Test
  void takesColumnsByNumberOrNameWithUnitsAndSign() throws IOException {
    String rows = "-2,10,100\n1,12.5,120\n0,15,140\n";
    assertClean(read(rows, new Columns("3", "2", "1", null, null, "cm", null, -0.5)));
    assertClean(read("A,b,C\n" + rows, new Columns("c", "B", "a", null, "ms", "0.01", null, -0.5)));
  }

  @Test
  void keepsTheRestOfARowWithAMissingCell() throws IOException {
    Trace trace = read(CLEAN.replace("0.125", "NA").replace("0.15,0", "0.15,"), NONE);
    assertArrayEquals(new double[] {0.1, Double.NaN, 0.15}, trace.positionM);
    assertArrayEquals(new double[] {1, -0.5, -0.5}, trace.command);
  }

  static Stream<Arguments> namesTheCause() {
    return Stream.of(
        Arguments.of("", "table of numbers"),
        Arguments.of(ROWS, "no header; give --time"),
        Arguments.of("MATLAB 7.3 MAT-file, Platform", "save it with -v7"),
        Arguments.of("t,x,u\n" + "1:00,0,0\n".repeat(9) + "1:01,0,0\n", "ticks only every 1.00 s"),
        Arguments.of(
            "time,position,wish,hope\n" + ROWS.replace("\n", ",0\n"),
            "give --command a number or one of: time,"),
        Arguments.of("time,t,x,u\n0,0,0,0\n", "both column 1 (time) and column 2 (t)"),
        Arguments.of(CLEAN.replace("0.125", "28.7"), "give --position-unit"),
        Arguments.of("t,x,u\n1,0,0\n2,0,0\n3,0,0\n", "give --time-unit"),
        Arguments.of(CLEAN.replace("5.04", "4"), "time goes back"),
        Arguments.of(CLEAN.replace("0.125", "oops"), "line 3: \"oops\" in column 2 (position)"),
        Arguments.of(CLEAN.replace('.', ','), "is the delimiter also inside a number?"),
        Arguments.of("t\tx\tu\n980\t0.1\t1\n1,000\t0.1\t1\n", "thousands separators"));
  }

  @ParameterizedTest
  @MethodSource
  void namesTheCause(String text, String expected) {
    String message = assertThrows(BadInputException.class, () -> read(text, NONE)).getMessage();
    assertTrue(message.contains(expected), message);
  }

  @Test
  void refusesAFilePastTheLimitUnread() throws IOException {
    Path file = folder.resolve("huge.csv");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(((long) Recording.LIMIT_GB << 30) + 1);
    }
    String message = assertThrows(BadInputException.class, () -> whole(file, NONE)).getMessage();
    assertTrue(message.endsWith("larger than the limit of 4 GB"), message);
  }
}
