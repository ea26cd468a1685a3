package blindpole.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import picocli.CommandLine;

/** What a command did when it was run in this process. */
record Invocation(int status, String out, String err) {
  static Invocation of(Object... arguments) {
    String[] args = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    return execute(Main.commandLine(args), args);
  }

  /** Sends {@code first} to its input, and then the reply to each line of output, until null. */
  static Invocation inDialogue(String first, UnaryOperator<String> reply, Object... arguments) {
    InputStream keyboard = System.in;
    PrintStream console = System.out;
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    System.setIn(
        new FilterInputStream(line(first)) {
          @Override
          public int read(byte[] into, int at, int length) throws IOException {
            if (in.available() == 0 && answer.size() > 0) {
              String next = reply.apply(answer.toString(UTF_8).strip());
              answer.reset();
              in = next == null ? nullInputStream() : line(next);
            }
            return in.read(into, at, length);
          }
        });
    System.setOut(diverted(console, answer));
    try {
      return of(arguments);
    } finally {
      System.setIn(keyboard);
      System.setOut(console);
    }
  }

  /** Other tests print meanwhile, so only this thread's output goes to {@code own}. */
  private static PrintStream diverted(PrintStream console, OutputStream own) {
    Thread thread = Thread.currentThread();
    return new PrintStream(
        new OutputStream() {
          @Override
          public void write(int next) throws IOException {
            (Thread.currentThread().equals(thread) ? own : console).write(next);
          }
        },
        true,
        UTF_8);
  }

  private static InputStream line(String text) {
    return new ByteArrayInputStream((text + "\n").getBytes(UTF_8));
  }

  static Invocation execute(CommandLine line, String... args) {
    StringWriter out = new StringWriter();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PrintStream console = System.err;
    System.setErr(diverted(console, err));
    try {
      int status = line.setOut(new PrintWriter(out)).execute(args);
      return new Invocation(status, out.toString(), err.toString(UTF_8));
    } finally {
      System.setErr(console);
    }
  }
}
