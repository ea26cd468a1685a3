package blindpole;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** More cases of what a quicker test checks. They run with -Dslow, as in CI. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "slow", matches = "true", disabledReason = "needs -Dslow")
public @interface Slow {}
