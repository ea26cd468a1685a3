package blindpole.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import org.junit.jupiter.api.Test;

class BrakeTest {
  private final Limits limits = Limits.of(Rigs.REFERENCE);
  private final Cart cart = new Cart(Rigs.REFERENCE, limits);
  private final Brake brake = new Brake(Rigs.REFERENCE, limits, cart);

  @Test
  void theEndItselfCountsAsReached() {
    cart.positionM = 0.4;
    double surelyM = cart.positionM - cart.noiseM();
    brake.track(0, surelyM);
    assertTrue(brake.atEnd());
    brake.track(0, Math.nextUp(surelyM));
    assertFalse(brake.atEnd());
  }

  @Test
  void aCartWithNoRoomLeftGetsNoOutwardForceEvenAsItComesBack() {
    brake.track(0, 0.5);
    cart.positionM = 0; // The noise is known only once there is a reading.
    cart.positionM = 0.93 * 0.5 + cart.noiseM();
    cart.movingSpeed = -0.1;
    assertEquals(0, brake.limit(1, 0), 0);
    cart.positionM -= 1e-6;
    assertEquals(1, brake.limit(1, 0));
  }
}
