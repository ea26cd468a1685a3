package blindpole.runtime;

import static blindpole.rig.TomlTable.spelling;
import static java.nio.charset.StandardCharsets.UTF_8;

import blindpole.control.Controller;
import blindpole.control.Controllers;
import blindpole.log.LogRecord;
import blindpole.model.Model;
import blindpole.rig.BadInputException;
import blindpole.rig.Fault;
import blindpole.rig.RigSpec;
import blindpole.rig.Sample;
import blindpole.rig.Start;
import blindpole.rig.State;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** The {@code pipe} protocol: the tick in lock step with a simulator that speaks in lines. */
public final class Pipe implements AutoCloseable {
  /** The answer to a line that {@link #answer} refuses, and to positions until the next reset. */
  public static final String BAD_INPUT = "fault bad-input";

  private static final String DONE = "done";
  private static final String OK = "ok";
  private static final String EXPECTED =
      "`reset upright`, `reset hanging`, `stop`, `set-point X` or a position in metres such as"
          + " -0.012";

  private final RigSpec rig;
  private final Controller controller;
  private final @Nullable Model model;
  private final Sample sample = new Sample();
  private final StringBuilder reply = new StringBuilder();
  private @Nullable EpisodeLogs logs;
  private @Nullable Tick tick;

  /** The answer to every position until the next reset, once the episode has ended. */
  private @Nullable String ending;

  public Pipe(Model model) {
    this(model.rig(), Controllers.create(model), model);
    Preflight.requireSelfTest(model);
  }

  /** The protocol for any controller. */
  public Pipe(RigSpec rig, Controller controller) {
    this(rig, controller, null);
  }

  private Pipe(RigSpec rig, Controller controller, @Nullable Model model) {
    this.rig = rig;
    this.controller = controller;
    this.model = model;
  }

  /** Logs the first episode to a new file, and each later one to a numbered file beside it. */
  public Pipe logTo(Path file, String program) {
    logs = new EpisodeLogs(file, program, rig, model);
    return this;
  }

  /**
   * Answers every line until the input ends or the output fails.
   *
   * @return whether every line was in the protocol
   */
  public boolean serve(InputStream in, PrintStream out) throws IOException {
    return serve(in, out, false);
  }

  /** The same, but no further than the end of one episode. */
  public boolean serveOne(InputStream in, PrintStream out) throws IOException {
    return serve(in, out, true);
  }

  private boolean serve(InputStream in, PrintStream out, boolean once) throws IOException {
    Lines lines = new Lines(in);
    boolean understood = true;
    // A caller that has closed its end shows as an error on the output.
    for (long number = 1; !out.checkError() && !(once && ending != null); number++) {
      String answer;
      try {
        String line = lines.next();
        if (line == null) {
          break;
        }
        answer = answer(line);
      } catch (BadInputException e) {
        Logger.error("blindpole: line {}: {}", number, e.getMessage());
        understood = false;
        answer = end(BAD_INPUT);
      }
      out.writeBytes((answer + "\n").getBytes(UTF_8));
    }
    return understood;
  }

  /**
   * The reply to one line.
   *
   * @throws BadInputException for a line that is not in the protocol, which ends the episode
   */
  public String answer(String line) {
    try {
      return answer(Words.of(line));
    } catch (BadInputException e) {
      end(BAD_INPUT);
      throw e;
    }
  }

  private String answer(Words words) {
    if (words.first().equals("reset")) {
      return reset(words);
    } else if (words.are("stop")) {
      episode("`stop`").lower();
      return OK;
    } else if (words.first().equals("set-point") && !Double.isNaN(words.setPointM())) {
      episode("`set-point`").setPoint(words.setPointM());
      return OK;
    }
    double positionM = words.are("nan") ? Double.NaN : words.number();
    if (Double.isNaN(positionM) && !words.are("nan")) {
      throw words.areNot(EXPECTED);
    }
    return ending != null ? ending : step(episode("a position"), positionM);
  }

  private Tick episode(String what) {
    if (tick == null) {
      throw new BadInputException(what + " came before `reset upright` or `reset hanging`");
    }
    return tick;
  }

  private String reset(Words words) {
    for (Start start : Start.values()) {
      if (words.rest().equals(spelling(start))) {
        if (model != null) {
          Preflight.requireStart(model, start);
        }
        Consumer<LogRecord> log = logs == null ? Tick.NO_LOG : logs.begin(start);
        tick = new Tick(rig, new GivenRig(sample), controller, log);
        tick.arm(start, 0, false);
        ending = null;
        return OK;
      }
    }
    throw words.areNot(EXPECTED);
  }

  private String step(Tick running, double positionM) {
    sample.fresh = !Double.isNaN(positionM);
    sample.positionM = positionM;
    sample.counts = Math.round(positionM / rig.encoder().metresPerCount());
    sample.timeNanos += rig.loop().periodNanos();
    if (!running.step(sample.timeNanos, sample.timeNanos)) {
      Fault fault = running.fault();
      return end(fault == null ? DONE : "fault " + spelling(fault));
    }
    LogRecord record = running.record();
    State estimate = record.estimate;
    reply.setLength(0);
    reply.append(record.permittedN).append(' ').append(estimate.x).append(' ');
    reply.append(estimate.speed).append(' ').append(State.wrap(estimate.angle)).append(' ');
    return reply.append(estimate.rate).toString();
  }

  private String end(String answer) {
    ending = answer;
    close();
    return answer;
  }

  /** Whether the last episode has ended, and with no fault. */
  public boolean done() {
    return DONE.equals(ending);
  }

  /** The last episode's fault, or null. */
  public @Nullable Fault fault() {
    return tick == null ? null : tick.fault();
  }

  /** Whether every record that was to be logged has reached its file. Ask after {@link #close}. */
  public boolean loggedAll() {
    return logs == null || logs.whole();
  }

  /** Finishes the episode's log. */
  @Override
  public void close() {
    if (logs != null) {
      logs.finish();
    }
  }
}
