package dev.dengon.acceptance.network;

import static dev.dengon.acceptance.support.Jobs.JOB;

import dev.dengon.Space;
import dev.dengon.Template;
import dev.dengon.Tuple;
import dev.dengon.acceptance.support.HandClock;
import dev.dengon.server.Server;
import dev.dengon.server.ServerOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests with a server, a direct client of it, and clients behind a {@link Proxy}. */
abstract class ProxiedServer {
  static final String NAME = "main";

  /** Options of a client whose heartbeats are too rare to matter. */
  static final String QUIET = "lease=10m";

  private final List<Space> clients = new ArrayList<>();
  final HandClock clock = new HandClock();
  Server server;
  Proxy proxy;
  Space direct;

  @BeforeEach
  final void startServer() throws IOException {
    start(ServerOptions.anyPort());
  }

  @AfterEach
  final void stopServer() throws IOException {
    proxy.goDown();
    clients.forEach(Space::close);
    clients.clear();
    proxy.close();
    server.close();
  }

  final void startOver(ServerOptions options) throws IOException {
    stopServer();
    start(options);
  }

  private void start(ServerOptions options) throws IOException {
    server = Server.start(options);
    proxy = new Proxy(server);
    direct = open(server.url(NAME) + "?" + QUIET);
  }

  final Space open(String url) {
    Space client = Space.open(url);
    clients.add(client);
    return client;
  }

  final Space proxied(String options) {
    return open(proxy.url(NAME) + "?" + options);
  }

  final List<Tuple> contents() {
    return direct.readAll(Template.all());
  }

  final void stopTheServersClock() throws IOException {
    startOver(ServerOptions.anyPort().withClock(clock));
  }

  final void advance(Duration amount) {
    clock.advance(amount, () -> direct.count(JOB));
  }
}
