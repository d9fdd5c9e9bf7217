package dev.dengon.client;

import dev.dengon.UnreachableException;
import dev.dengon.command.ClusterRequest;
import dev.dengon.command.ClusterStatus;
import dev.dengon.spi.SpaceUrl;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Shows and changes a cluster through any of its nodes. A change that was interrupted is finished
 * by asking for it again.
 *
 * <p>Each method throws {@link UnreachableException} if no node answers, {@link
 * IllegalArgumentException} for a bad name or address, and {@link DengonException} for a refusal.
 */
public final class Cluster {
  private final Settings settings;

  private Cluster(Settings settings) {
    this.settings = settings;
  }

  /** Takes a {@code dengon://} URL, whose space does not matter. */
  public static Cluster at(String url) {
    SpaceUrl parsed = SpaceUrl.parse(url);
    if (!parsed.scheme().equals("dengon")) {
      throw new IllegalArgumentException("a cluster's URL is dengon://HOST:PORT, but got " + url);
    }
    return new Cluster(Settings.of(parsed));
  }

  /** Returns what the first node that answers can see. It needs no majority. */
  public ClusterStatus status() {
    return ask(new ClusterRequest(ClusterRequest.Action.SHOW, "", ""));
  }

  /** Makes a running node a member, and returns once it has caught up. */
  public ClusterStatus add(String node, String raftAddress) {
    return ask(new ClusterRequest(ClusterRequest.Action.ADD, node, raftAddress));
  }

  /** Removes a member, running or not. It does nothing if there is none of that name. */
  public ClusterStatus remove(String node) {
    return ask(new ClusterRequest(ClusterRequest.Action.REMOVE, node, ""));
  }

  /** Writes a backup into a file. If a node is lost midway, it starts over with the next. */
  public void backUp(Path file) {
    var _ =
        withAnyNode(
            link -> {
              try (OutputStream out = Files.newOutputStream(file)) {
                link.backUp(piece -> write(piece, out, file));
              }
              return file;
            });
  }

  /** Unchecked, since another node would do no better. */
  private static void write(byte[] piece, OutputStream out, Path file) {
    try {
      out.write(piece);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private ClusterStatus ask(ClusterRequest request) {
    return withAnyNode(link -> link.manage(request));
  }

  private <T> T withAnyNode(Link.Opening<T> opening) {
    try {
      return new Route(settings.servers()).round(opening);
    } catch (IOException e) {
      throw new UnreachableException(
          "cannot reach a Dengon server at " + settings.describeServers() + ": " + Link.describe(e),
          e);
    }
  }
}
