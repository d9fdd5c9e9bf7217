package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Conditions.await;
import static dev.dengon.acceptance.support.Jobs.JOB;
import static dev.dengon.acceptance.support.Jobs.job;
import static dev.dengon.acceptance.support.Jobs.jobs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dengon.LimitException;
import dev.dengon.Limits;
import dev.dengon.Limits.Limit;
import dev.dengon.Space;
import dev.dengon.UnreachableException;
import dev.dengon.acceptance.support.Call;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import org.junit.jupiter.api.Test;

class AddressesTest extends ProxiedServer {
  @Test
  void theServerRefusesToListenBeyondLoopback() {
    ServerOptions everywhere = ServerOptions.anyPort().withListen(new InetSocketAddress(0));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Server.start(everywhere).close())
        .withMessageContaining("loopback");
  }

  @Test
  void aTakenPortIsAnError() {
    ServerOptions taken = ServerOptions.anyPort().withListen(server.address());

    assertThatThrownBy(() -> Server.start(taken).close()).isInstanceOf(IOException.class);
  }

  @Test
  void openingNamesTheAddressAtWhichNobodyAnswers() {
    proxy.goDown();

    assertThatThrownBy(() -> proxied(QUIET))
        .isInstanceOf(UnreachableException.class)
        .hasMessageContaining(URI.create(proxy.url(NAME)).getAuthority());
  }

  @Test
  void aClientTriesEachOfItsAddresses() throws IOException {
    try (Proxy second = new Proxy(server)) {
      String first = URI.create(proxy.url(NAME)).getAuthority();
      proxy.goDown();
      try (Space client = Space.open(second.url(NAME).replace("//", "//" + first + ","))) {
        client.write(job(0));

        proxy.set(Proxy.Mode.PASS);
        second.goDown();

        client.write(job(1));
      }
    }
    assertThat(contents()).isEqualTo(jobs(2));
  }

  @Test
  void aClientsNameShowsInStatus() {
    Space client = proxied("name=packer-7");
    Call.blockedIn(direct, () -> client.take(JOB));

    assertThat(direct.admin().status().waiting().getFirst().client()).contains("packer-7");
  }

  @Test
  void aMistypedOptionIsNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> proxied("laese=1s"))
        .withMessageContaining("laese");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> proxied("lease=soon"))
        .withMessageContaining("soon");
  }

  @Test
  void connectionsAreBounded() throws IOException {
    startOver(ServerOptions.anyPort().withLimits(Limits.DEFAULT.with(Limit.CONNECTIONS, 2)));
    Space second = open(server.url(NAME));

    assertThatThrownBy(() -> open(server.url(NAME)))
        .isInstanceOfAny(UnreachableException.class, LimitException.class)
        .hasMessageContaining("connections");

    second.close();
    await(() -> !Call.start(() -> open(server.url(NAME))).failed());
  }
}
