package blindpole.device.odrive;

import static blindpole.device.Ticks.RIG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.device.Device;
import blindpole.device.Ticks;
import blindpole.device.VirtualLine;
import blindpole.emulator.Bench;
import blindpole.emulator.Mishap;
import blindpole.emulator.ODriveEmulator.Firmware;
import blindpole.rig.BadInputException;
import blindpole.rig.Fault;
import blindpole.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ODriveTest {
  private static VirtualLine line(Firmware firmware) {
    return new VirtualLine(RIG, firmware, 921_600, 1);
  }

  private static String refusal(VirtualLine line) {
    return assertThrows(BadInputException.class, line::open).getMessage();
  }

  @ParameterizedTest
  @CsvSource({"V0_5_6, 921600", "V0_6, 921600", "V0_5_6, 115200", "V0_6, 115200"})
  void forceAndPositionAreScaled(Firmware firmware, int baud) {
    VirtualLine line = new VirtualLine(RIG, firmware, baud, 1);
    Bench bench = line.board.bench();
    double startM = bench.plant().shaftM();
    Ticks ticks = new Ticks(line.open().rig(), line.clock);
    assertEquals(3, ticks.run(20, 3), 1e-4);
    assertEquals(3, bench.actingN(), 1e-4);
    assertTrue(ticks.sample.fresh);
    assertEquals(bench.plant().shaftM() - startM, ticks.sample.positionM, 2e-3);
    assertTrue(ticks.sample.positionM > 0.03);
    assertEquals(-30, ticks.run(2, -1e9), 1e-4);
    assertEquals(0, ticks.run(1, Double.NaN));
  }

  @Test
  void theForceActsTheRigsDelayAfterTheReading() {
    VirtualLine line = line(Firmware.V0_5_6);
    Ticks ticks = new Ticks(line.open().rig(), line.clock);
    long askedNanos = line.clock.nanos();
    ticks.run(1, 3);
    for (long offNanos : new long[] {-1, 0}) {
      line.clock.sleepUntil(askedNanos + Ticks.PERIOD_NANOS + offNanos);
      line.board.bench().update();
      assertEquals(offNanos < 0 ? 0 : 3, line.board.bench().actingN(), 1e-4);
    }
  }

  @Test
  void nothingMovesBeforeArmingOrAfterAStop() {
    VirtualLine line = line(Firmware.V0_5_6);
    Rig rig = line.open().rig();
    assertEquals(0, rig.drive(10));
    assertFalse(line.board.bench().powered());
    Ticks ticks = new Ticks(rig, line.clock);
    ticks.run(3, 10);
    rig.stop();
    assertFalse(line.board.bench().powered());
    assertEquals(0, ticks.run(3, 10));
    assertTrue(ticks.sample.fresh);
    assertNull(ticks.sample.fault);
  }

  @ParameterizedTest
  @EnumSource
  void aKilledRunLeavesNothingThatActsOnTheNext(Firmware firmware) {
    VirtualLine line = line(firmware);
    new Ticks(line.open().rig(), line.clock).run(3, 10);
    line.say("");
    assertFalse(line.board.bench().powered());

    line.open().rig().arm();
    line.clock.sleepUntil(line.clock.nanos() + 2 * Ticks.PERIOD_NANOS);
    line.board.bench().update();
    assertTrue(line.board.bench().powered());
    assertEquals(0, line.board.bench().actingN());
  }

  @Test
  void closingLeavesTheBoardIdleWithItsWatchdogAsItWas() {
    VirtualLine line = line(Firmware.V0_5_6);
    try (Device device = line.open()) {
      new Ticks(device.rig(), line.clock).run(3, 10);
    }
    assertEquals("1\r\n", line.say("r axis0.current_state"));
    assertEquals("0\r\n", line.say("r axis0.config.enable_watchdog"));
  }

  @ParameterizedTest
  @EnumSource
  void aLateReplyNeverPassesForANewerOne(Firmware firmware) {
    VirtualLine line = line(firmware);
    Bench bench = line.board.bench();
    double startM = bench.plant().shaftM();
    Ticks ticks = new Ticks(line.open().rig(), line.clock);
    ticks.run(10, 10);
    line.board.suffer(Mishap.LATE);
    ticks.run(1, 10);
    assertFalse(ticks.sample.fresh);
    ticks.run(1, 10);
    assertTrue(ticks.sample.fresh);
    // The late reply is from 12 ms and some 15 mm earlier.
    assertEquals(bench.plant().shaftM() - startM, ticks.sample.positionM, 1e-3);
  }

  @ParameterizedTest
  @EnumSource(names = {"CORRUPT", "DROP"})
  void aBadReplyCostsOneReading(Mishap fault) {
    VirtualLine line = line(Firmware.V0_6);
    new Ticks(line.open().rig(), line.clock).assertCostsOneReading(line.board, fault);
  }

  @ParameterizedTest
  @EnumSource
  void aRestartIsToldFromAnError(Firmware firmware) {
    for (Mishap fault : new Mishap[] {Mishap.RESET, Mishap.EMERGENCY_STOP}) {
      VirtualLine line = line(firmware);
      Ticks ticks = new Ticks(line.open().rig(), line.clock);
      ticks.run(100, 0);
      line.board.suffer(fault);
      assertEquals(0, ticks.run(4, 1));
      assertEquals(
          fault == Mishap.RESET ? Fault.DEVICE_RESET : Fault.DEVICE_ERROR, ticks.sample.fault);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStarvedWatchdogIsAnOverrunHoweverLateTheRepliesCome(Firmware firmware) {
    for (long latencyMs = 0; latencyMs < 40; latencyMs += 3) {
      VirtualLine line = line(firmware);
      Ticks ticks = new Ticks(line.open().rig(), line.clock);
      ticks.run(100, 0);
      line.holdUpNanos = 60_000_000;
      line.latencyNanos = latencyMs * 1_000_000;
      ticks.run(20, 1);
      assertEquals(Fault.OVERRUN, ticks.sample.fault, latencyMs + " ms");
    }
  }

  @ParameterizedTest
  @CsvSource({"V0_5_6, odrive-0.5.6.txt", "V0_6, odrive-0.6.txt"})
  void aFactoryBoardIsRefusedUntilTheShippedSettingsAreApplied(Firmware firmware, String file)
      throws IOException {
    VirtualLine line = line(firmware);
    line.say("se");
    String message = refusal(line);
    for (String named :
        new String[] {
          "control_mode",
          "vel_limit",
          "bandwidth",
          "current",
          "brake resistor",
          "overvoltage",
          "calibrate",
          file
        }) {
      assertTrue(message.contains(named), message);
    }
    line.say("w axis0.encoder.config.cpr 16384"); // The user's own set-up of the encoder.
    line.say("w axis0.requested_state 3");
    for (String setting : Files.readAllLines(Path.of("firmware-config", file))) {
      if (!setting.isBlank() && !setting.startsWith(";")) {
        assertEquals(setting.startsWith("r ") ? "1\r\n" : "", line.say(setting), setting);
      }
    }
    Device device = line.open();
    assertEquals(30, new Ticks(device.rig(), line.clock).run(2, 30), 1e-4);
    assertEquals(30, line.board.bench().actingN(), 1e-4);
  }

  @ParameterizedTest
  @CsvSource({
    "w axis0.config.startup_closed_loop_control 1, startup_closed_loop_control is 1",
    "w axis0.controller.config.input_mode 6, input_mode is 6",
    "w axis0.encoder.config.cpr 8192, cpr is 8192",
    "w axis0.motor.config.torque_lim 0.5, torque_lim is 0.5",
    "w config.enable_brake_resistor 0, no brake resistor is on",
    "w config.brake_resistance 0, brake_resistance is 0",
    "w config.dc_bus_overvoltage_trip_level 59.92, trip_level is 59.9",
    "w axis0.requested_state 8, current_state is 8"
  })
  void aWrongSettingIsNamed(String setting, String named) {
    VirtualLine line = line(Firmware.V0_5_6);
    line.say(setting);
    String message = refusal(line);
    assertTrue(message.contains(named), message);
  }

  @Test
  void aSupplyThatTakesCurrentBackNeedsNoResistor() {
    VirtualLine line = line(Firmware.V0_6);
    line.say("w config.brake_resistor0.enable 0");
    assertTrue(refusal(line).contains("set config.dc_max_negative_current to -2."));
    line.say("w config.dc_max_negative_current -10");
    line.open();
  }

  @ParameterizedTest
  @EnumSource
  void withoutItsResistorABoardDisarmsWhenItBrakes(Firmware firmware) {
    VirtualLine line = line(firmware);
    Ticks ticks = new Ticks(line.open().rig(), line.clock);
    String off = "w config.enable_brake_resistor 0\nw config.brake_resistor0.enable 0\n";
    line.board.receive(off.getBytes(UTF_8), off.length());
    line.clock.sleepUntil(line.clock.nanos() + 3_000_000);
    ticks.run(20, 5);
    assertNull(ticks.sample.fault);
    ticks.run(5, -3);
    assertEquals(Fault.DEVICE_ERROR, ticks.sample.fault);
  }

  @ParameterizedTest
  @CsvSource({
    "V0_5_6, w axis0.motor.config.pre_calibrated 0, is_calibrated is 0",
    "V0_5_6, w axis0.encoder.config.pre_calibrated 0, is_ready is 0",
    "V0_6, w axis0.config.motor.phase_resistance_valid 0, the motor is not calibrated",
    "V0_6, w axis0.commutation_mapper.config.offset_valid 0, the encoder is not calibrated"
  })
  void aBoardThatHasLostItsCalibrationIsRefused(Firmware firmware, String setting, String named) {
    VirtualLine line = line(firmware);
    line.say(setting);
    line.say("ss");
    assertTrue(refusal(line).contains(named), refusal(line));
    line.say("w axis0.requested_state 8");
    assertFalse(line.board.bench().powered());
  }

  @Test
  void theFirstAdviceForAMistypedForceIsToCorrectIt() {
    VirtualLine line = line(Firmware.V0_5_6);
    String typo = line.file.replace("max_force_n = 30", "max_force_n = 300");
    String message = assertThrows(BadInputException.class, () -> line.open(typo)).getMessage();
    assertTrue(message.contains("Fix: check drive.max_force_n, which is 300"), message);
    assertFalse(message.contains("raise"), message);
  }

  @Test
  void firmwareThatEndsNoLineIsCalledOld() {
    VirtualLine line =
        new VirtualLine(RIG, Firmware.V0_5_6, 115_200, 1) {
          @Override
          public int receive(byte[] into, long timeoutNanos) {
            return Math.max(0, super.receive(into, timeoutNanos) - "\r\n".length());
          }
        };
    assertTrue(refusal(line).contains("older than 0.5.3"));
  }

  @ParameterizedTest
  @EnumSource
  void itArmsAgainAfterARestUnlessItHasRestarted(Firmware firmware) {
    VirtualLine line = line(firmware);
    Ticks.assertArmsAgainUnlessRestarted(line.open().rig(), line.clock, line.board);
  }

  @Test
  void aSettingThatChangesBeforeArmingStopsTheArming() {
    VirtualLine line = line(Firmware.V0_5_6);
    Rig rig = line.open().rig();
    line.say("se");
    assertThrows(BadInputException.class, rig::arm);
    assertFalse(line.board.bench().powered());
  }

  @Test
  void aSlowAdapterIsRefusedWithTheFix() {
    VirtualLine line = line(Firmware.V0_5_6);
    line.latencyNanos = 16_000_000;
    String message = refusal(line);
    assertTrue(message.contains("round trip: 16.") && message.contains("latency timer"), message);
  }

  @Test
  void aBoardThatRestartsWhenThePortOpensIsWaitedFor() {
    VirtualLine line = line(Firmware.V0_6);
    line.deafUntilNanos = 2_500_000_000L;
    line.open();
    assertTrue(line.checks.passed());

    VirtualLine dead = line(Firmware.V0_6);
    dead.deafUntilNanos = Long.MAX_VALUE;
    assertTrue(refusal(dead).contains("no ODrive answers"));
  }

  @Test
  void aTickAllocatesNothing() {
    VirtualLine line = line(Firmware.V0_5_6);
    assertEquals(0, new Ticks(line.open().rig(), line.clock).allocatedBytes(2000));
    assertTrue(line.board.bench().powered());
  }
}
