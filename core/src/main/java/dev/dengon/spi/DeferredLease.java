package dev.dengon.spi;

import dev.dengon.Lease;
import java.time.Duration;
import java.util.function.Supplier;

/** The lease of a write that may not have been sent yet. Using it sends the write. */
record DeferredLease(Supplier<Lease> actual) implements Lease {
  @Override
  public long id() {
    return actual.get().id();
  }

  @Override
  public boolean renew(Duration ttl) {
    return actual.get().renew(ttl);
  }

  @Override
  public boolean cancel() {
    return actual.get().cancel();
  }

  @Override
  public boolean reschedule(Duration delay) {
    return actual.get().reschedule(delay);
  }
}
