package dev.dengon.client;

import dev.dengon.DengonException;
import dev.dengon.command.Hello;
import dev.dengon.command.Welcome;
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
import org.jspecify.annotations.Nullable;

/** One greeted connection. At any time one thread may read it, and one may write it. */
final class Link {
  private static final int CONNECT_MILLIS = 3000;
  private static final int GREETING_MILLIS = 5000;
  private static final int READ_BYTES = 64 << 10;
  private static final int MAX_KEPT_BYTES = 1 << 20;

  /** A long write goes in slices, each of which shows that the server is still reading. */
  private static final int SLICE_BYTES = 256 << 10;

  final FrameOutput output = new FrameOutput();
  final RequestWriter requests = new RequestWriter(output);
  final Welcome welcome;

  private final Socket socket;
  private final InputStream in;
  private final OutputStream out;
  private final FrameInput input = new FrameInput();
  private final ReplyReader replies = new ReplyReader();
  private int timeoutMillis = -1;
  private long bytesRead;
  private volatile boolean uploading;

  private Link(Socket socket, Hello hello) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    in = socket.getInputStream();
    out = socket.getOutputStream();
    requests.hello(hello);
    flush();
    while (!input.hasFrame()) {
      if (input.nextLength() > Protocol.MAX_HELLO_BYTES) {
        throw new IOException("what answers there is not a Dengon server");
      } else if (!fill(GREETING_MILLIS)) {
        throw new IOException("no greeting came within " + GREETING_MILLIS / 1000 + " s");
      }
    }
    try {
      welcome = replies.welcome(input);
    } catch (MalformedException e) {
      throw new IOException("what answers there is not a Dengon server", e);
    } catch (DengonException e) {
      throw new IOException(e.getMessage(), e);
    }
    input.skipFrame();
    output.limitFrames(welcome.maxRequestBytes());
  }

  /**
   * Connects and greets.
   *
   * @throws IllegalArgumentException if the server finds fault with the greeting
   */
  static Link open(InetSocketAddress server, Hello hello) throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.connect(
          new InetSocketAddress(server.getHostString(), server.getPort()), CONNECT_MILLIS);
      return new Link(socket, hello);
    } catch (IOException | RuntimeException e) {
      socket.close();
      throw e;
    }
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
    }
    return answer;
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
