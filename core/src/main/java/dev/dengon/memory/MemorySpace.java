package dev.dengon.memory;

import dev.dengon.Lease;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.engine.Session;
import dev.dengon.spi.BackedSpace;
import org.jspecify.annotations.Nullable;

/** A space in memory, whose commonest calls go straight to the engine without making a command. */
final class MemorySpace extends BackedSpace {
  private final MemorySpaces spaces;
  private final Session session;

  MemorySpace(MemoryBackend backend) {
    super(backend);
    this.spaces = backend.spaces;
    this.session = backend.session;
  }

  @Override
  public Lease write(Tuple tuple) {
    long id;
    spaces.enter(false);
    try {
      id = spaces.engine.write(session, tuple);
    } finally {
      spaces.exit();
    }
    return lease(id);
  }

  @Override
  protected @Nullable Tuple await(Template template, boolean takes, long timeout)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Tuple tuple = poll(template, takes);
    return tuple != null || timeout == 0 ? tuple : super.await(template, takes, timeout);
  }

  @Override
  protected @Nullable Tuple poll(Template template, boolean takes) {
    spaces.enter(false);
    try {
      return spaces.engine.fetch(session, template, takes);
    } finally {
      spaces.exit();
    }
  }
}
