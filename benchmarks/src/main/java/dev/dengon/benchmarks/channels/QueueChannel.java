package dev.dengon.benchmarks.channels;

import dev.dengon.benchmarks.harness.Check;
import java.util.concurrent.LinkedBlockingQueue;

/** The reference in one JVM. It matches no templates, so it stands for the limit. */
public final class QueueChannel implements Channel {
  public static final String LABEL = "LinkedBlockingQueue";

  private final LinkedBlockingQueue<Message> queue = new LinkedBlockingQueue<>();

  @Override
  public void put(long id) throws InterruptedException {
    queue.put(new Message(id));
  }

  @Override
  public long take() throws InterruptedException {
    return queue.take().checkedId();
  }

  @Override
  public void checkEmpty() {
    Check.equal(0, queue.size(), "messages left");
  }
}
