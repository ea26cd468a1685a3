package blindpole.train;

final class K {
  static double d(String k, double v) {
    return Double.parseDouble(System.getProperty(k, "" + v));
  }
}
