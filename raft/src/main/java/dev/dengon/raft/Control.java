package dev.dengon.raft;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dengon.value.Freezer;
import dev.dengon.value.Thawer;
import dev.dengon.wire.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.ratis.thirdparty.io.grpc.CallOptions;
import org.apache.ratis.thirdparty.io.grpc.ManagedChannel;
import org.apache.ratis.thirdparty.io.grpc.MethodDescriptor;
import org.apache.ratis.thirdparty.io.grpc.ServerServiceDefinition;
import org.apache.ratis.thirdparty.io.grpc.StatusRuntimeException;
import org.apache.ratis.thirdparty.io.grpc.netty.NettyChannelBuilder;
import org.apache.ratis.thirdparty.io.grpc.stub.ClientCalls;
import org.apache.ratis.thirdparty.io.grpc.stub.ServerCalls;
import org.jspecify.annotations.Nullable;

/** The one call that nodes make on each other besides Raft's, on the same port. */
final class Control implements AutoCloseable {
  /** Without an order, a call only exchanges reports. */
  record Request(Report from, @Nullable Order order) {}

  /** Asks a newcomer to start the charter's groups, or a group's leader to change its members. */
  record Order(Kind kind, Charter charter, int group, Member member) {
    enum Kind {
      JOIN,
      ADD,
      REMOVE
    }
  }

  record Response(Report from, Outcome outcome) {}

  record Outcome(State state, String reason) {
    static final Outcome DONE = new Outcome(State.DONE, "");

    enum State {
      DONE,
      /** It is under way, for as long as a newcomer needs to catch up. */
      WORKING,
      RETRY,
      REFUSED
    }

    static Outcome retry(String reason) {
      return new Outcome(State.RETRY, reason);
    }

    static Outcome refused(String reason) {
      return new Outcome(State.REFUSED, reason);
    }
  }

  private static final String SERVICE = "dengon.Cluster";
  private static final MethodDescriptor<Request, Response> CALL =
      MethodDescriptor.newBuilder(marshaller(Request.class), marshaller(Response.class))
          .setType(MethodDescriptor.MethodType.UNARY)
          .setFullMethodName(MethodDescriptor.generateFullMethodName(SERVICE, "Call"))
          .build();

  private final Map<String, ManagedChannel> channels = new HashMap<>();
  private boolean closed;

  static ServerServiceDefinition service(Function<Request, Response> handler) {
    return ServerServiceDefinition.builder(SERVICE)
        .addMethod(
            CALL,
            ServerCalls.asyncUnaryCall(
                (request, response) -> {
                  response.onNext(handler.apply(request));
                  response.onCompleted();
                }))
        .build();
  }

  /** Returns null if no answer comes in time. */
  @Nullable Response call(String address, Request request, long timeoutMillis) {
    ManagedChannel channel = channelTo(address);
    if (channel == null) {
      return null;
    }
    try {
      return ClientCalls.blockingUnaryCall(
          channel,
          CALL,
          CallOptions.DEFAULT.withDeadlineAfter(timeoutMillis, TimeUnit.MILLISECONDS),
          request);
    } catch (StatusRuntimeException e) {
      // A new channel connects at once, where this one would back off for up to two minutes.
      drop(address, channel);
      return null;
    }
  }

  private synchronized @Nullable ManagedChannel channelTo(String address) {
    return closed
        ? null
        : channels.computeIfAbsent(
            address,
            _ ->
                NettyChannelBuilder.forTarget("dns:///" + address)
                    .proxyDetector(_ -> null)
                    .usePlaintext()
                    .build());
  }

  private synchronized void drop(String address, ManagedChannel channel) {
    channels.remove(address, channel);
    channel.shutdown();
  }

  @Override
  public synchronized void close() {
    closed = true;
    channels.values().forEach(ManagedChannel::shutdownNow);
  }

  private static <R extends Record> MethodDescriptor.Marshaller<R> marshaller(Class<R> type) {
    return new MethodDescriptor.Marshaller<>() {
      @Override
      public InputStream stream(R message) {
        return new ByteArrayInputStream(Json.format(Freezer.freeze(message)).getBytes(UTF_8));
      }

      @Override
      public R parse(InputStream stream) {
        try {
          Object message = Json.parseValue(new String(stream.readAllBytes(), UTF_8));
          return Thawer.thawNonNull(message, type, "a node's message");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }
}
