package blindpole.view;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.view.Chart.Axis;
import blindpole.view.Chart.Mark;
import blindpole.view.Chart.Series;
import java.io.StringReader;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ChartTest {
  private static Document parse(String svg) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(svg)));
  }

  private static List<String> labels(Axis axis, double... values) {
    return Scale.fit(axis, DoubleStream.of(values), 0, 1).ticks().stream()
        .map(Scale::label)
        .toList();
  }

  @Test
  void textStaysText() throws Exception {
    String text = "<b>\"Ré\" & 100%s</b>";
    Series series = new Series(text + "\1", Mark.LINE, List.of());
    Document svg = parse(new Chart(text, Axis.linear(text), Axis.linear(text), series).svg());
    assertEquals(text, svg.getElementsByTagName("title").item(0).getTextContent());
    assertEquals(0, svg.getElementsByTagName("b").getLength());
  }

  @Test
  void pointsThatALogAxisCannotShowAreLeftOut() throws Exception {
    double[] y = {1, 0, Double.NaN, 100};
    Series series =
        new Series(
            "s",
            Mark.LINE_AND_POINTS,
            IntStream.range(0, y.length).mapToObj(i -> new Chart.Point(i + 1, y[i])).toList());
    String svg = new Chart("t", Axis.linear("x"), Axis.logarithmic("y"), series).svg();
    assertEquals(2, parse(svg).getElementsByTagName("circle").getLength());
    assertFalse(svg.contains("NaN") || svg.contains("Infinity"));
  }

  @Test
  void ticksAreRound() {
    assertEquals(List.of("0", "0.1", "0.2", "0.3", "0.4"), labels(Axis.linear(""), 0, 0.4));
    assertEquals(List.of("1000", "10000", "1e5"), labels(Axis.logarithmic(""), 2e3, 9e4));
    assertEquals("100", labels(Axis.linear("").covering(0, 100), 38).getLast());
  }

  @Test
  void everyValueFallsInsideItsScale() {
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      double[] values = random.doubles(1 + i % 3).map(u -> Math.exp(30 * u - 15)).toArray();
      Axis axis = i % 2 == 0 ? Axis.linear("") : Axis.logarithmic("");
      Scale scale = Scale.fit(axis, DoubleStream.of(values), 0, 1);
      assertTrue(DoubleStream.of(values).allMatch(v -> Math.abs(scale.pixel(v) - 0.5) < 0.5001));
      assertTrue(scale.ticks().size() <= 10);
    }
  }
}
