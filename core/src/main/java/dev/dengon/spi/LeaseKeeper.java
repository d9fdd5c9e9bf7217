package dev.dengon.spi;

import static java.util.Objects.requireNonNull;

import dev.dengon.ClaimOptions;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import dev.dengon.value.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Renews one transaction's lease, and tells its holder when it is lost or can no longer be counted
 * on. The space has the last word: a commit is sent even after that.
 */
final class LeaseKeeper {
  /** Two renewals can go astray before the lease does. */
  private static final int RENEWALS_PER_LEASE = 3;

  private static final long CARRIER_WAIT_MILLIS = 500;

  private final Backend backend;
  private final Clock clock;
  private final long transaction;
  private final boolean renews;
  private final long leaseMillis;
  private final long deadline;

  // Guarded by this.
  private long confirmedUntil;
  private Clock.@Nullable Alarm alarm;
  private @Nullable List<Runnable> actions;
  private boolean renewing;
  private boolean stopped;
  private boolean lost;

  /** It does nothing until {@link #setAlarm} is called. */
  LeaseKeeper(Backend backend, long transaction, ClaimOptions options) {
    this.backend = backend;
    this.clock = backend.clock();
    this.transaction = transaction;
    this.renews = options.autoRenew() && backend.needsRenewals();
    this.leaseMillis =
        options.autoRenew() && !renews ? Durations.FOREVER : Durations.toMillis(options.lease());
    long now = clock.now();
    this.deadline = Durations.after(now, Durations.toMillis(options.deadline()));
    this.confirmedUntil = Durations.after(now, leaseMillis);
  }

  synchronized void onLost(Runnable action) {
    if (lost) {
      runSoon(action);
    } else {
      actions = actions != null ? actions : new ArrayList<>(1);
      actions.add(action);
    }
  }

  /** The jobs that an action is to stop may hold every carrier, so a platform thread stands by. */
  private static void runSoon(Runnable action) {
    AtomicBoolean begun = new AtomicBoolean();
    Runnable once =
        () -> {
          if (begun.compareAndSet(false, true)) {
            action.run();
          }
        };
    Thread.startVirtualThread(once);
    Clock real = Clock.system();
    real.at(
        Durations.after(real.now(), CARRIER_WAIT_MILLIS),
        () -> {
          if (!begun.get()) {
            Thread.ofPlatform().daemon().name("dengon-on-lost").start(once);
          }
        });
  }

  /** Notes that a renewal asked for at this time was granted. */
  synchronized void renewed(long askedAt) {
    confirmedUntil = Math.max(confirmedUntil, Durations.after(askedAt, leaseMillis));
  }

  synchronized void lost() {
    warn();
    stop();
  }

  synchronized void stop() {
    stopped = true;
    if (alarm != null) {
      alarm.cancel();
    }
  }

  private synchronized void warn() {
    if (!lost && !stopped && actions != null) {
      actions.forEach(LeaseKeeper::runSoon);
    }
    lost |= !stopped;
  }

  synchronized void setAlarm() {
    long time = lost ? deadline : Math.min(confirmedUntil, deadline);
    if (renews && leaseMillis != Durations.FOREVER) {
      time =
          Math.min(
              time, Durations.after(clock.now(), Math.ceilDiv(leaseMillis, RENEWALS_PER_LEASE)));
    }
    if (!stopped && time != Durations.FOREVER) {
      alarm = clock.at(time, this::ring);
    }
  }

  private void ring() {
    long now = clock.now();
    synchronized (this) {
      if (now >= deadline || (now >= confirmedUntil && !renews)) {
        lost();
      } else if (now >= confirmedUntil) {
        // The server may only have been away, and then forgives the lapse, so renewals go on.
        warn();
      }
      setAlarm();
      if (stopped || !renews || renewing) {
        return;
      }
      renewing = true;
    }
    backend.submit(
        new Call(transaction, new Command.KeepAlive()) {
          @Override
          public void wake() {
            answered(requireNonNull(reply()), now);
          }
        });
  }

  private synchronized void answered(Reply reply, long askedAt) {
    renewing = false;
    if (!(reply instanceof Reply.Failure failure)) {
      renewed(askedAt);
    } else if (failure.kind() == Reply.Failure.Kind.LOST
        || failure.kind() == Reply.Failure.Kind.CLOSED) {
      lost();
    }
  }
}
