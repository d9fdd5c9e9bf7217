package dev.dengon.benchmarks.channels;

import static java.util.Objects.requireNonNull;

import dev.dengon.benchmarks.harness.Check;
import io.nats.client.Connection;
import io.nats.client.JetStream;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamSubscription;
import io.nats.client.Message;
import io.nats.client.PullSubscribeOptions;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.RetentionPolicy;
import io.nats.client.api.StorageType;
import io.nats.client.api.StreamConfiguration;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A worker on a JetStream work queue. Its acknowledgement goes with the next pull, unawaited. */
public final class NatsWorker implements Channel {
  private static final String STREAM = "jobs";
  private static final String CONSUMER = "workers";
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Connection connection;
  private final JetStream stream;
  private final JetStreamSubscription jobs;
  private @Nullable Message held;

  public NatsWorker(Connection connection) throws IOException, JetStreamApiException {
    this.connection = connection;
    this.stream = connection.jetStream();
    this.jobs = stream.subscribe(null, PullSubscribeOptions.bind(STREAM, CONSUMER));
  }

  public static void createQueue(Connection connection) throws IOException, JetStreamApiException {
    var management = connection.jetStreamManagement();
    management.addStream(
        StreamConfiguration.builder()
            .name(STREAM)
            .subjects(STREAM)
            .retentionPolicy(RetentionPolicy.WorkQueue)
            .storageType(StorageType.File)
            .replicas(3)
            .build());
    management.addOrUpdateConsumer(
        STREAM,
        ConsumerConfiguration.builder()
            .durable(CONSUMER)
            .ackPolicy(AckPolicy.Explicit)
            .ackWait(PATIENCE)
            .build());
  }

  @Override
  public void put(long id) throws IOException, JetStreamApiException {
    stream.publish(STREAM, Payload.encode(id));
  }

  @Override
  public long take() throws InterruptedException {
    if (held != null) {
      held.ack();
    }
    jobs.pull(1);
    held = requireNonNull(jobs.nextMessage(PATIENCE), "no job came");
    return Payload.decode(held.getData());
  }

  @Override
  public void finish() throws InterruptedException, TimeoutException {
    if (held != null) {
      held.ackSync(PATIENCE);
      held = null;
    }
  }

  @Override
  public void checkEmpty() throws IOException, JetStreamApiException {
    var consumer = connection.jetStreamManagement().getConsumerInfo(STREAM, CONSUMER);
    Check.equal(0, consumer.getNumPending() + consumer.getNumAckPending(), "jobs left");
  }
}
