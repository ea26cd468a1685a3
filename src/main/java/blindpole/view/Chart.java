package blindpole.view;

import java.util.List;
import java.util.stream.DoubleStream;

/** A line or scatter chart, written as SVG. */
public record Chart(String title, Axis x, Axis y, List<Series> series) {
  private static final int WIDTH = 640;
  private static final int LEFT = 68;
  private static final int RIGHT = WIDTH - 24;
  private static final int TOP = 44;
  private static final int BOTTOM = 320;
  private static final int LEGEND_TOP = BOTTOM + 68;
  private static final int LEGEND_ROW = 22;
  private static final int LEGEND_COLUMNS = 2;

  /** Okabe and Ito's palette, which colour-blind readers can tell apart. */
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444");

  /** An axis whose label names its unit. It covers the data, and {@code least} to {@code most}. */
  public record Axis(String label, boolean log, double least, double most) {
    public static Axis linear(String label) {
      return new Axis(label, false, Double.NaN, Double.NaN);
    }

    public static Axis logarithmic(String label) {
      return new Axis(label, true, Double.NaN, Double.NaN);
    }

    public Axis covering(double from, double to) {
      return new Axis(label, log, from, to);
    }
  }

  /** How a series is drawn. */
  public enum Mark {
    LINE,
    POINTS,
    LINE_AND_POINTS
  }

  /** A point, with an error bar from {@code low} to {@code high} if they differ. */
  public record Point(double x, double y, double low, double high) {
    public Point(double x, double y) {
      this(x, y, y, y);
    }
  }

  /** A named set of points. One that the axes cannot show, such as NaN, leaves a gap. */
  public record Series(String name, Mark mark, List<Point> points) {}

  public Chart(String title, Axis x, Axis y, Series... series) {
    this(title, x, y, List.of(series));
  }

  /** A whole SVG file, which may also stand inside an HTML page. */
  public String svg() {
    List<Point> points = series.stream().flatMap(one -> one.points().stream()).toList();
    Scale across = Scale.fit(x, points.stream().mapToDouble(Point::x), LEFT, RIGHT);
    Scale up =
        Scale.fit(
            y,
            points.stream().flatMapToDouble(p -> DoubleStream.of(p.y, p.low, p.high)),
            BOTTOM,
            TOP);
    int height = LEGEND_TOP + LEGEND_ROW * Math.ceilDiv(series.size(), LEGEND_COLUMNS);
    Markup out = new Markup();
    out.add(
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %1$d %2$d" \
        role="img" font-family="system-ui, sans-serif" font-size="14" fill="#222">
        <title>%s</title>
        <rect width="100%%" height="100%%" fill="#fff"/>
        <text x="%d" y="24" font-size="16" font-weight="600">%3$s</text>\
        """,
        WIDTH, height, title, LEFT);
    drawAxes(out, across, up);
    for (int i = 0; i < series.size(); i++) {
      out.add("<g fill=\"%s\" stroke=\"%1$s\">", COLOURS.get(i % COLOURS.size()));
      // The first series is bolder, so that it still shows where another coincides with it.
      draw(out, series.get(i), i == 0 ? 2.5 : 1.5, across, up);
      out.add(
          """
          <g transform="translate(%d %d)" stroke="none"><rect y="-10" width="14" height="10" \
          rx="2"/><text x="20" fill="#222">%s</text></g></g>\
          """,
          LEFT + i % LEGEND_COLUMNS * (RIGHT - LEFT) / LEGEND_COLUMNS,
          LEGEND_TOP + i / LEGEND_COLUMNS * LEGEND_ROW,
          series.get(i).name());
    }
    return out.add("</svg>").toString();
  }

  private void drawAxes(Markup out, Scale across, Scale up) {
    String tick =
        """
        <path d="M%.1f %.1fL%.1f %.1f" stroke="#e2e2e2"/>\
        <text x="%.1f" y="%.1f" text-anchor="%s" font-size="13" fill="#555">%s</text>\
        """;
    double top = TOP;
    double bottom = BOTTOM;
    double left = LEFT;
    double right = RIGHT;
    for (double value : across.ticks()) {
      double at = across.pixel(value);
      out.add(tick, at, top, at, bottom, at, bottom + 18, "middle", Scale.label(value));
    }
    for (double value : up.ticks()) {
      double at = up.pixel(value);
      out.add(tick, left, at, right, at, left - 6, at + 4, "end", Scale.label(value));
    }
    out.add(
        """
        <text x="%d" y="%d" text-anchor="middle">%s</text>
        <text transform="translate(16 %d) rotate(-90)" text-anchor="middle">%s</text>\
        """,
        (LEFT + RIGHT) / 2, BOTTOM + 40, x.label(), (TOP + BOTTOM) / 2, y.label());
  }

  private static void draw(Markup out, Series series, double widthPx, Scale across, Scale up) {
    Markup line = new Markup();
    boolean joined = false;
    for (Point point : series.points()) {
      double x = across.pixel(point.x());
      double y = up.pixel(point.y());
      boolean shown = Double.isFinite(x + y);
      if (shown) {
        line.add(joined ? "L%.1f %.1f" : "M%.1f %.1f", x, y);
        if (series.mark() != Mark.LINE) {
          out.add("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>", x, y, 1.8 * widthPx);
        }
        double bar = up.pixel(point.high()) - up.pixel(point.low());
        if (Double.isFinite(bar) && bar != 0) {
          out.add("<path d=\"M%.1f %.1fh8m-4 0v%.1fm-4 0h8\"/>", x - 4, up.pixel(point.low()), bar);
        }
      }
      joined = shown;
    }
    if (series.mark() != Mark.POINTS) {
      out.add(
          "<path d=\"%s\" fill=\"none\" stroke-width=\"%.1f\" stroke-linejoin=\"round\"/>",
          line, widthPx);
    }
  }
}
