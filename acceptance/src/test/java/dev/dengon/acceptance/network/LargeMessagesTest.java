package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Jobs.DONE;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.done;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.Claim;
import dev.dengon.Lease;
import dev.dengon.LimitException;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.Write;
import dev.dengon.acceptance.network.Proxy.Cut;
import dev.dengon.acceptance.network.Proxy.Direction;
import dev.dengon.acceptance.support.Call;
import dev.dengon.acceptance.support.Jobs;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeMessagesTest extends ProxiedServer {
  private static final int MIB = 1 << 20;

  private static Tuple blob(int number, int size) {
    byte[] content = new byte[size];
    new SplittableRandom(number).nextBytes(content);
    return Tuple.of("blob", number, content);
  }

  @Test
  void aLargeTupleSurvivesBreaksHalfWayInBothDirections() throws InterruptedException {
    Space client = proxied(QUIET);
    Tuple large = blob(0, 15 * MIB);
    proxy.plan(new Cut(Direction.TO_SERVER, 7 * MIB), new Cut(Direction.TO_CLIENT, 7 * MIB));

    client.write(large);

    assertThat(client.take(Template.all())).isEqualTo(large);
    assertThat(proxy.madeEveryCut()).isTrue();
    assertThat(contents()).isEmpty();
  }

  @Test
  void aReplyFarLargerThanAnyRequestArrivesWholeEvenAcrossABreak() throws IOException {
    startOver(
        ServerOptions.anyPort().withLimits(Limits.DEFAULT.with(Limit.REQUEST_BYTES, 2 * MIB)));
    Space client = proxied(QUIET);
    List<Tuple> blobs = IntStream.range(0, 80).mapToObj(i -> blob(i, MIB)).toList();
    blobs.forEach(direct::write);

    assertThat(client.admin().dump()).map(Write::tuple).isEqualTo(blobs);
    proxy.plan(new Cut(Direction.TO_CLIENT, 40 * MIB));
    assertThat(client.takeAll(Template.all())).isEqualTo(blobs);

    assertThat(proxy.madeEveryCut()).isTrue();
    assertThat(contents()).isEmpty();
  }

  @Test
  void veryManySmallTuplesTravelInOneCall() {
    direct.writeAll(jobs(200_000));

    Jobs.assertEachOnce(direct.takeAll(JOB), 200_000);
  }

  @Test
  void aRequestPastTheLimitFailsAloneAndLosesNothing() throws Exception {
    startOver(ServerOptions.anyPort().withLimits(Limits.DEFAULT.with(Limit.REQUEST_BYTES, MIB)));
    Space client = proxied(QUIET);
    List<Tuple> tooMuch = nCopies(3, blob(0, MIB / 2));
    Call<Tuple> bystander = Call.blockedIn(direct, () -> client.take(DONE));
    direct.write(job(1));
    Claim claim = client.claim(JOB);

    assertThatThrownBy(() -> client.writeAll(tooMuch))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("request-bytes");
    assertThatThrownBy(
            () -> {
              claim.writeAll(tooMuch);
              claim.commit();
            })
        .isInstanceOf(LimitException.class);

    assertThat(contents()).containsExactly(job(1));
    client.write(done(1));
    assertThat(bystander.result()).isEqualTo(done(1));
  }

  @Test
  void pipelinedCallsMayTogetherExceedTheServersBuffers() throws IOException {
    startOver(ServerOptions.anyPort().withLimits(Limits.DEFAULT.with(Limit.BUFFER_BYTES, 8 * MIB)));
    List<Tuple> blobs = IntStream.range(0, 200).mapToObj(i -> blob(i, MIB / 4)).toList();

    blobs.stream().map(direct.async()::write).toList().forEach(Call::resultOf);
    var takes = blobs.stream().map(_ -> direct.async().take(Template.all())).toList();

    assertThat(takes).map(Call::resultOf).isEqualTo(blobs);
  }

  @Test
  void anInterruptDuringALargeWriteBreaksNoConnection() {
    Space client = proxied(QUIET);
    Tuple large = blob(0, 15 * MIB);

    Call<Lease> write =
        Call.start(
            () -> {
              Thread.currentThread().interrupt();
              return client.write(large);
            });

    write.result();
    assertThat(contents()).containsExactly(large);
    assertThat(proxy.connections()).as("a break would cost waiters their places").isOne();
  }

  @Test
  void aLargeReplyDoesNotCountAgainstTheCallsThatFollowIt() throws IOException {
    startOver(ServerOptions.anyPort().withLimits(Limits.DEFAULT.with(Limit.BUFFER_BYTES, 4 * MIB)));
    List<Tuple> blobs = IntStream.range(0, 20).mapToObj(i -> blob(i, MIB)).toList();
    blobs.forEach(direct::write);

    var take = direct.async().takeAll(Template.all(), blobs.size(), Duration.ZERO);
    var writes = jobs(3).stream().map(direct.async()::write).toList();

    assertThat(Call.resultOf(take)).isEqualTo(blobs);
    writes.forEach(Call::resultOf);
    assertThat(contents()).isEqualTo(jobs(3));
  }
}
