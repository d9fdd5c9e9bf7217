package dev.dengon.client;

import dev.dengon.DengonException;
import dev.dengon.command.ClusterRequest;
import dev.dengon.command.ClusterStatus;
import dev.dengon.command.Hello;
import dev.dengon.command.Redirect;
import dev.dengon.command.Reply;
import dev.dengon.command.Welcome;
import dev.dengon.wire.Envelope;
import dev.dengon.wire.FrameInput;
import dev.dengon.wire.FrameOutput;
import dev.dengon.wire.MalformedException;
import dev.dengon.wire.Protocol;
import dev.dengon.wire.ReplyReader;
import dev.dengon.wire.RequestWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One greeted connection. At any time one thread may read it, and one may write it. */
final class Link {
  private static final int CONNECT_MILLIS = 3000;
  private static final int MISSED_PULSES = 4;
  private static final String NOT_DENGON = "what answers there is not a Dengon server";
  private static final int READ_BYTES = 64 << 10;
  private static final int MAX_KEPT_BYTES = 1 << 20;

  /** A long write goes in slices, each of which shows that the server is still reading. */
  private static final int SLICE_BYTES = 256 << 10;

  final FrameOutput output = new FrameOutput();
  final RequestWriter requests = new RequestWriter(output);

  private final Socket socket;
  private final Route route;
  private final InputStream in;
  private final OutputStream out;
  private final FrameInput input = new FrameInput();
  private final ReplyReader replies = new ReplyReader();
  private int timeoutMillis = -1;
  private long bytesRead;
  private boolean pulsed;
  private volatile boolean uploading;

  private Link(Socket socket, Route route) throws IOException {
    this.socket = socket;
    this.route = route;
    socket.setTcpNoDelay(true);
    in = socket.getInputStream();
    out = socket.getOutputStream();
  }

  /** What is said first on a connection, and what comes of it. */
  interface Opening<T> {
    T on(Link link) throws IOException;
  }

  /** Connects, and closes the connection again if the opening fails. */
  static <T> T open(InetSocketAddress server, Route route, Opening<T> opening) throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.connect(
          new InetSocketAddress(server.getHostString(), server.getPort()),
          Math.min(CONNECT_MILLIS, route.patienceMillis()));
      return opening.on(new Link(socket, route));
    } catch (IOException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  /**
   * Greets the server.
   *
   * @throws Route.Redirected if it cannot serve the space now
   * @throws IllegalArgumentException if it finds fault with the greeting
   */
  Welcome greet(Hello hello) throws IOException {
    requests.hello(hello);
    flush();
    awaitFrame(Protocol.MAX_HELLO_BYTES, route.patienceMillis());
    try {
      Redirect redirect = replies.envelope(input, Redirect.class);
      if (redirect != null) {
        throw new Route.Redirected(redirect);
      }
      Welcome welcome = replies.welcome(input);
      input.skipFrame();
      output.limitFrames(welcome.maxRequestBytes());
      pulsed = welcome.topology().members().size() > 1;
      return welcome;
    } catch (MalformedException e) {
      throw new IOException(NOT_DENGON, e);
    } catch (DengonException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Sends a request about the cluster in place of a greeting, and waits for its outcome. */
  ClusterStatus manage(ClusterRequest request) throws IOException {
    Envelope.write(output, request);
    flush();
    try {
      while (true) {
        awaitFrame(MAX_KEPT_BYTES, Route.MAX_PATIENCE_MILLIS);
        ClusterStatus status = replies.envelope(input, ClusterStatus.class);
        if (status != null) {
          return status;
        }
        ReplyReader.Answer answer = replies.answer(input);
        if (answer != null && answer.reply() instanceof Reply.Failure failure) {
          throw failure.kind() == Reply.Failure.Kind.BAD_REQUEST
              ? failure.toException()
              : new DengonException(failure.message());
        }
        input.skipFrame();
      }
    } catch (MalformedException e) {
      throw new IOException(NOT_DENGON, e);
    } finally {
      close();
    }
  }

  /** Asks for a backup in place of a greeting, and hands over its pieces in order. */
  void backUp(Consumer<byte[]> pieces) throws IOException {
    Envelope.write(output, new dev.dengon.command.BackupRequest());
    flush();
    try {
      while (true) {
        awaitFrame(MAX_KEPT_BYTES, Route.MAX_PATIENCE_MILLIS);
        ReplyReader.Answer answer = nextAnswer();
        if (answer == null) {
          continue;
        }
        switch (answer.reply()) {
          case Reply.Tuples piece -> pieces.accept(piece.tuples().getFirst().get(0, byte[].class));
          case Reply.Failure failure -> throw new DengonException(failure.message());
          default -> {
            return;
          }
        }
      }
    } finally {
      close();
    }
  }

  private void awaitFrame(int maxBytes, int millis) throws IOException {
    while (!input.hasFrame()) {
      if (input.nextLength() > maxBytes) {
        throw new IOException(NOT_DENGON);
      } else if (!fill(millis)) {
        throw new SocketTimeoutException("no greeting came within " + millis / 1000 + " s");
      }
    }
  }

  /**
   * Returns how long the server may be silent. Heartbeats are answered, so a lease is the longest;
   * a cluster has another node to turn to, and its nodes keep up a pulse.
   */
  int silenceMillis(int leaseMillis) {
    return pulsed ? MISSED_PULSES * Protocol.PULSE_MILLIS : leaseMillis;
  }

  /** Sends what has been written to {@link #requests}, and returns whether that worked. */
  boolean tryFlush() {
    try {
      flush();
      return true;
    } catch (IOException e) {
      // The reader meets the failure too, after the replies that came before it.
      return false;
    }
  }

  private void flush() throws IOException {
    for (int sent = 0; sent < output.size(); sent += SLICE_BYTES) {
      if (sent > 0) {
        uploading = true;
      }
      out.write(output.array(), sent, Math.min(SLICE_BYTES, output.size() - sent));
    }
    output.clear();
  }

  /** Returns whether a long write has made progress since this was last asked. */
  boolean uploadedLately() {
    boolean lately = uploading;
    uploading = false;
    return lately;
  }

  /** Waits for more bytes, and returns false if none come in time. */
  boolean fill(int timeoutMillis) throws IOException {
    if (this.timeoutMillis != timeoutMillis) {
      this.timeoutMillis = timeoutMillis;
      socket.setSoTimeout(timeoutMillis);
    }
    input.shrink(MAX_KEPT_BYTES);
    int offset = input.makeRoom(READ_BYTES);
    int length;
    try {
      length = in.read(input.array(), offset, READ_BYTES);
    } catch (SocketTimeoutException e) {
      return false;
    }
    if (length < 0) {
      throw new EOFException("the server closed the connection");
    }
    input.arrived(length);
    bytesRead += length;
    return true;
  }

  /** Returns whether bytes are there to be read. */
  boolean hasBytes() throws IOException {
    return in.available() > 0;
  }

  /** Returns the next reply if all of it has arrived. */
  ReplyReader.@Nullable Answer nextAnswer() throws IOException {
    ReplyReader.Answer answer = null;
    while (answer == null && input.hasFrame()) {
      try {
        answer = replies.answer(input);
      } catch (RuntimeException e) {
        throw new IOException("a reply cannot be read: " + e.getMessage(), e);
      }
      input.skipFrame();
      if (answer != null && isPulse(answer)) {
        answer = null;
      }
    }
    return answer;
  }

  private boolean isPulse(ReplyReader.Answer answer) {
    if (answer.id() != Protocol.CONNECTION || answer.reply() instanceof Reply.Failure) {
      return false;
    } else if (answer.reply() instanceof Reply.Tuples members) {
      route.learn(members.tuples().stream().map(member -> member.getString(0)).toList());
      pulsed = members.tuples().size() > 1;
    }
    return true;
  }

  /** Returns true once for each time that this many more bytes have been read. */
  boolean hasRead(long bytes) {
    boolean reached = bytesRead >= bytes;
    bytesRead = reached ? 0 : bytesRead;
    return reached;
  }

  void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing more can be done with a socket that will not even close.
    }
  }

  static String describe(IOException failure) {
    return failure instanceof UnknownHostException
        ? "unknown host " + failure.getMessage()
        : String.valueOf(failure.getMessage());
  }
}
