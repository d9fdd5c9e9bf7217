package dev.dengon.acceptance.support;

import static dev.dengon.acceptance.support.Jobs.JOB;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.Claim;
import dev.dengon.ClaimOptions;
import dev.dengon.Input;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.Space;
import dev.dengon.Status;
import dev.dengon.Template;
import dev.dengon.Transaction;
import dev.dengon.Tuple;
import dev.dengon.WriteOptions;
import dev.dengon.spi.Clock;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The base of tests that every {@link Kind} of space must pass. Each test gets a new space with two
 * clients, on a clock that stands still until the test moves it.
 */
@ParameterizedClass(name = "{0}")
@EnumSource(Kind.class)
public abstract class Contract {
  protected static final String NAME = "main";
  protected static final WriteOptions PLAIN = WriteOptions.DEFAULT;

  /** A lease of one second that nobody renews. */
  protected static final ClaimOptions LAPSING =
      ClaimOptions.DEFAULT.withLease(ofSeconds(1)).withoutAutoRenew();

  /** A timeout that no test reaches. */
  protected static final Duration LONG = ofHours(1);

  @Parameter Kind kind;

  protected final HandClock clock = new HandClock();
  protected Host host;
  protected Space space;
  protected Space other;

  @BeforeEach
  final void startHost() throws IOException {
    start(Limits.DEFAULT, clock);
  }

  @AfterEach
  final void stopHost() {
    host.close();
  }

  /** Starts over with one limit changed. */
  protected final void limit(Limit limit, long value) throws IOException {
    stopHost();
    start(Limits.DEFAULT.with(limit, value), clock);
  }

  /** Starts over on the real clock. */
  protected final void useRealTime() throws IOException {
    stopHost();
    start(Limits.DEFAULT, Clock.system());
  }

  private void start(Limits limits, Clock time) throws IOException {
    host = kind.start(limits, time);
    space = host.open(NAME);
    other = host.open(NAME);
  }

  protected final void advance(Duration amount) {
    clock.advance(amount, () -> other.count(Template.of("never written")));
  }

  /** Starts a call and returns once it waits in the space. */
  protected final <T> Call<T> blocked(Callable<T> call) {
    return Call.blockedIn(other, call);
  }

  /** Returns what an outsider can read now, in order. */
  protected final List<Tuple> contents() {
    return other.readAll(Template.all());
  }

  protected final Status.Summary summary() {
    return other.admin().status().summary();
  }

  /** Claims the first job, which must be there. */
  protected final Claim claimJob(ClaimOptions options) throws InterruptedException {
    return space.claim(List.of(Input.take(JOB)), options, Duration.ZERO).orElseThrow();
  }

  /** Opens a transaction that has taken the first match. */
  protected final Transaction taking(Template template) {
    Transaction transaction = space.begin();
    assertThat(transaction.tryTake(template)).isPresent();
    return transaction;
  }

  /** Opens a transaction that has read the first match. */
  protected final Transaction reading(Template template) {
    Transaction transaction = space.begin();
    assertThat(transaction.tryRead(template)).isPresent();
    return transaction;
  }

  /** Opens a transaction whose write has reached the space. */
  protected final Transaction writing(Tuple tuple) {
    Transaction transaction = space.begin();
    transaction.write(tuple);
    assertThat(transaction.count(Template.exactly(tuple))).isPositive();
    return transaction;
  }
}
