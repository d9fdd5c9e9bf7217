package dev.dengon.spi;

import dev.dengon.ClaimOptions;
import dev.dengon.command.Command;
import dev.dengon.command.Reply;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A call that may open a transaction. Renewals start when the reply arrives, because a virtual
 * thread that was granted a claim can wait for a carrier for longer than the lease lasts.
 */
final class OpeningCall extends Call {
  private final Backend backend;
  private final ClaimOptions options;
  private final @Nullable AtomicReference<@Nullable LeaseKeeper> keeper;

  OpeningCall(Backend backend, long transaction, Command command, ClaimOptions options) {
    super(transaction, command);
    this.backend = backend;
    this.options = options;
    boolean needsKeeper =
        options.deadline() != null || !options.autoRenew() || backend.needsRenewals();
    this.keeper = needsKeeper ? new AtomicReference<>() : null;
  }

  @Override
  public void wake() {
    var _ = keeper();
    super.wake();
  }

  /**
   * Returns the running keeper of the transaction that the reply opened, if it needs one. The
   * caller can see the reply before it is woken, so whichever thread comes first starts it.
   */
  @Nullable LeaseKeeper keeper() {
    if (keeper == null) {
      return null;
    }
    long opened = opened(reply());
    if (opened != 0 && keeper.get() == null) {
      LeaseKeeper fresh = new LeaseKeeper(backend, opened, options);
      if (keeper.compareAndSet(null, fresh)) {
        fresh.setAlarm();
      }
    }
    return keeper.get();
  }

  private static long opened(@Nullable Reply reply) {
    Reply grant = reply instanceof Reply.Committed committed ? committed.next() : reply;
    if (grant instanceof Reply.Claimed claimed) {
      return claimed.transaction();
    }
    return grant instanceof Reply.Numeric begun ? begun.value() : 0;
  }
}
