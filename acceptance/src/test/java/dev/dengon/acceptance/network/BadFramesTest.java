package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.network.RawClient.CLAIM;
import static dev.dengon.acceptance.network.RawClient.COMMIT;
import static dev.dengon.acceptance.network.RawClient.COUNT;
import static dev.dengon.acceptance.network.RawClient.FETCH;
import static dev.dengon.acceptance.network.RawClient.PING;
import static dev.dengon.acceptance.network.RawClient.WRITE;
import static dev.dengon.acceptance.network.RawClient.announcing;
import static dev.dengon.acceptance.network.RawClient.frame;
import static dev.dengon.acceptance.network.RawClient.framed;
import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.Call;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever one connection sends, it gets an error, and a waiting bystander notices nothing. */
class BadFramesTest extends ProxiedServer {
  private static final String OTHER_SPACE = "other";
  private static final HexFormat HEX = HexFormat.of();
  private static final List<Object> EVERYTHING = List.of(List.of(1));
  private static final byte[] A_WRITE =
      frame(WRITE, 1, 0, 0, Arrays.asList(List.of("job", 1), null), 0);

  private Call<Tuple> bystander;

  @BeforeEach
  void startTheBystander() {
    Space client = proxied(QUIET);
    bystander = Call.blockedIn(direct, () -> client.take(DONE));
  }

  @AfterEach
  void theBystanderIsServedOnItsFirstConnection() {
    direct.write(done(1));
    assertThat(bystander.result()).isEqualTo(done(1));
    assertThat(proxy.connections()).isOne();
    assertThat(contents()).isEmpty();
  }

  /** Returns a write with id 1 of a tuple whose one field is these bytes. */
  private static byte[] writeOfField(String hex) {
    return framed(HEX.parseHex("960a010000" + "9291" + hex + "c0" + "00"));
  }

  private static byte[] countOf(Object... match) {
    return frame(COUNT, 1, 0, 0, List.of(Arrays.asList(match)));
  }

  static Stream<Arguments> badRequests() {
    List<Object> tuple = List.of(1);
    return Stream.of(
        arguments("an unknown operation", frame(99, 1, 0, 0)),
        arguments("too few arguments", frame(FETCH, 1, 0, 0, EVERYTHING)),
        arguments("an argument of the wrong type", frame(COUNT, 1, 0, 0, "template")),
        arguments("a tuple without options", frame(WRITE, 1, 0, 0, List.of(tuple), 0)),
        arguments(
            "a negative time to live",
            frame(WRITE, 1, 0, 0, List.of(tuple, List.of(-1, 0, 0, false)), 0)),
        arguments("a negative limit", frame(FETCH, 1, 0, 0, EVERYTHING, true, -1, false, 0)),
        arguments("a commit outside a transaction", frame(COMMIT, 1, 0, 0, List.of(), false)),
        arguments("an unknown transaction", frame(COUNT, 1, 0, 12_345, EVERYTHING)),
        arguments("a claim of nothing", frame(CLAIM, 1, 0, 0, List.of(), List.of(1, 1, 0), 0)),
        arguments("an empty match", countOf()),
        arguments("an unknown match", countOf(77)),
        arguments("an unknown type", countOf(3, "object")),
        arguments("a range without bounds", countOf(4, null, true, null, true)),
        arguments("a broken expression", countOf(6, "(")),
        arguments("an enormous expression", countOf(6, "((a{1000}){1000}){1000}")),
        arguments("the byte that MessagePack never uses", writeOfField("c1")),
        arguments("text that is not UTF-8", writeOfField("a2c328")),
        arguments("an integer past 63 bits", writeOfField("cfffffffffffffffff")),
        arguments("a map with one key twice", writeOfField("8201c0cb3ff0000000000000c0")),
        arguments("a timestamp of three bytes", writeOfField("c703ff000000")),
        arguments("a timestamp out of range", writeOfField("c70cff000000007fffffffffffffff")),
        arguments("a string longer than its frame", writeOfField("db7fffffff")),
        arguments("bytes longer than their frame", writeOfField("c6ffffffff")),
        arguments("an array longer than its frame", writeOfField("dd7fffffff")),
        arguments("a map longer than its frame", writeOfField("df7fffffff")),
        arguments("endlessly nested arrays", writeOfField("91".repeat(100_000) + "00")),
        arguments(
            "endlessly nested matches",
            framed(HEX.parseHex("950e01000091" + "92088100".repeat(100_000) + "00"))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("badRequests")
  void aBadRequestFailsAlone(String fault, byte[] request) throws IOException {
    try (RawClient raw = RawClient.greeted(server, NAME)) {
      raw.send(request);
      raw.send(frame(PING, 2, 0, 0));

      assertThat(raw.receiveFailure(1)).as(fault).matches("(?s)(BAD_REQUEST|LIMIT|LOST): .+");
      assertThat(raw.receive().subList(0, 2)).hasToString("[0, 2]");
    }
  }

  @Test
  void aWriteBuiltLikeTheBadOnesIsAccepted() throws IOException {
    try (RawClient raw = RawClient.greeted(server, NAME)) {
      raw.send(writeOfField("07"));
      raw.receive();
    }
    assertThat(direct.takeAll(Template.all())).containsExactly(Tuple.of(7));
  }

  @Test
  void garbageInPlaceOfAGreetingGetsAnErrorAndTheDoor() throws IOException {
    for (byte[] garbage :
        List.of(
            "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8),
            framed(new byte[0]),
            framed(HEX.parseHex("c1c1c1")),
            announcing(4_097, new byte[0]),
            announcing(-1, new byte[0]),
            A_WRITE,
            RawClient.greeting(1, "no/such name"))) {
      try (RawClient raw = new RawClient(server)) {
        raw.send(garbage);

        assertThat(raw.receiveFailure(0)).startsWith("BAD_REQUEST");
        assertThat(raw.isSentAway()).isTrue();
      }
    }
  }

  @Test
  void aFrameWithNoReadableIdEndsTheConnection() throws IOException {
    for (String hex : List.of("", "c1", "90", "910a", "940ac00000", "a568656c6c6f")) {
      try (RawClient raw = RawClient.greeted(server, NAME)) {
        raw.send(framed(HEX.parseHex(hex)));

        assertThat(raw.receiveFailure(0)).startsWith("BAD_REQUEST");
        assertThat(raw.isSentAway()).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {(64 << 20) + 1, Integer.MAX_VALUE, Integer.MIN_VALUE, -1})
  void anOversizedFrameIsRefusedBeforeItArrives(int length) throws IOException {
    try (RawClient raw = RawClient.greeted(server, NAME)) {
      raw.send(announcing(length, new byte[0]));

      assertThat(raw.receiveFailure(0)).contains("request-bytes");
      assertThat(raw.isSentAway()).isTrue();
    }
  }

  @Test
  void aRequestCutShortAtAnyByteHasNoEffect() throws IOException {
    for (int length = 0; length < A_WRITE.length; length++) {
      try (RawClient raw = RawClient.greeted(server, NAME)) {
        raw.send(Arrays.copyOf(A_WRITE, length));
        raw.finish();
      }
    }
    for (int length = 5; length < A_WRITE.length; length++) {
      try (RawClient raw = RawClient.greeted(server, NAME)) {
        raw.send(framed(Arrays.copyOfRange(A_WRITE, 4, length)));
        assertThat(raw.receive().getFirst().asIntegerValue().asInt()).isEqualTo(RawClient.FAILURE);
      }
    }
  }

  @Test
  void randomDamageNeverMakesTheServerFail() throws IOException {
    List<Object> template =
        List.of(List.of(9, "x", List.of(4, 1, true, 5, false)), List.of(7, "a.*"));
    List<byte[]> sound =
        List.of(
            A_WRITE,
            frame(FETCH, 1, 0, 0, template, true, 2, false, 0),
            frame(CLAIM, 1, 0, 0, List.of(template, true), List.of(100, 200, 3), 0));
    Random random = new Random(1);

    for (int round = 0; round < 1_000; round++) {
      byte[] damaged = sound.get(round % sound.size()).clone();
      for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
        damaged[4 + random.nextInt(damaged.length - 4)] = (byte) random.nextInt(256);
      }
      try (RawClient raw = RawClient.greeted(server, OTHER_SPACE)) {
        raw.send(damaged);
        assertThat(new String(raw.finish(), UTF_8))
            .as(HEX.formatHex(damaged))
            .doesNotContain("OUTCOME_UNKNOWN");
      }
    }
  }

  @Test
  void framesThatAreAnnouncedAndNeverSentLeaveRoomForOthers() throws IOException {
    List<RawClient> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < 8; i++) {
        stalled.add(RawClient.greeted(server, NAME));
        stalled.getLast().send(announcing(64 << 20, Arrays.copyOf(HEX.parseHex("960a010000"), 64)));
      }
      RawClient.greeted(server, NAME).close();

      assertThat(direct.write(Tuple.of("large", new byte[1 << 20])).cancel()).isTrue();
    } finally {
      for (RawClient raw : stalled) {
        raw.close();
      }
    }
  }

  @Test
  void aClientThatNeverReadsIsNoLongerServedAndHoldsUpNobody() throws IOException {
    Space observer = open(server.url(OTHER_SPACE));
    observer.write(Tuple.of("large", new byte[1 << 20]));
    List<Object> large = List.of("large", List.of(0));
    int rounds = 2_000;
    ByteArrayOutputStream requests = new ByteArrayOutputStream();
    for (int i = 1; i <= rounds; i++) {
      requests.writeBytes(frame(FETCH, 2 * i, 0, 0, large, false, 1, false, 0));
      requests.writeBytes(frame(WRITE, 2 * i + 1, 0, 0, Arrays.asList(List.of("job", i), null), 0));
    }

    try (RawClient deaf = RawClient.greeted(server, OTHER_SPACE)) {
      Call.start(
          () -> {
            deaf.send(requests.toByteArray());
            return true;
          });
      await(() -> observer.count(JOB) > 0);
      for (Tuple job : jobs(500)) {
        direct.write(job);
        assertThat(direct.tryTake(JOB)).contains(job);
      }

      assertThat(observer.count(JOB))
          .as("replies of 1 MiB that wait in the server")
          .isLessThan(256);
    }
  }
}
