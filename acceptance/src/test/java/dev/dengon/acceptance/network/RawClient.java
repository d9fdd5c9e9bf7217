package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Conditions.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dengon.server.Server;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.value.Value;
import org.msgpack.value.ValueFactory;

/** Speaks the protocol as {@code docs/protocol.md} gives it, sharing no code with the client. */
final class RawClient implements AutoCloseable {
  static final int PING = 0;
  static final int WRITE = 10;
  static final int FETCH = 13;
  static final int COUNT = 14;
  static final int CLAIM = 21;
  static final int COMMIT = 23;

  static final int FAILURE = 10;

  private final Socket socket;
  private final DataInputStream in;

  RawClient(Server server) throws IOException {
    socket = new Socket(server.address().getAddress(), server.address().getPort());
    socket.setSoTimeout((int) PATIENCE.toMillis());
    socket.setTcpNoDelay(true);
    in = new DataInputStream(socket.getInputStream());
  }

  /** Connects as a new client of a space. */
  static RawClient greeted(Server server, String space) throws IOException {
    RawClient client = new RawClient(server);
    client.send(greeting(1, space));
    assertThat(client.receive().getFirst()).hasToString("dengon");
    return client;
  }

  static byte[] greeting(int version, String space) {
    return frame("dengon", version, space, "raw", 600_000, 0, new byte[0], 0);
  }

  /** Returns a frame that holds an array of these elements. */
  static byte[] frame(Object... elements) {
    try (MessageBufferPacker packer = MessagePack.newDefaultBufferPacker()) {
      packer.packValue(value(Arrays.asList(elements)));
      return framed(packer.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] framed(byte[] content) {
    return announcing(content.length, content);
  }

  /** Returns the start of a frame whose length need not be true. */
  static byte[] announcing(int length, byte[] content) {
    return ByteBuffer.allocate(4 + content.length).putInt(length).put(content).array();
  }

  private static Value value(Object element) {
    return switch (element) {
      case null -> ValueFactory.newNil();
      case Boolean truth -> ValueFactory.newBoolean(truth);
      case Number number -> ValueFactory.newInteger(number.longValue());
      case String text -> ValueFactory.newString(text);
      case byte[] bytes -> ValueFactory.newBinary(bytes);
      case List<?> list -> ValueFactory.newArray(list.stream().map(RawClient::value).toList());
      default -> throw new IllegalArgumentException(element.toString());
    };
  }

  void send(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  List<Value> receive() throws IOException {
    byte[] content = in.readNBytes(in.readInt());
    return MessagePack.newDefaultUnpacker(content).unpackValue().asArrayValue().list();
  }

  /** Reads a reply that must be a failure of the request with this id, and returns its text. */
  String receiveFailure(int id) throws IOException {
    List<Value> reply = receive();
    assertThat(reply.subList(0, 2)).as("%s", reply).containsExactly(value(FAILURE), value(id));
    return reply.get(3) + ": " + reply.get(4);
  }

  /** Returns whether the server closes the connection with nothing more to say. */
  boolean isSentAway() throws IOException {
    return in.read() < 0;
  }

  /** Stops sending, and returns all that the server says until it closes. */
  byte[] finish() throws IOException {
    socket.shutdownOutput();
    return in.readAllBytes();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
