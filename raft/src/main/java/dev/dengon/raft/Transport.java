package dev.dengon.raft;

import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.grpc.GrpcFactory;
import org.apache.ratis.grpc.server.GrpcLogAppender;
import org.apache.ratis.grpc.server.GrpcServices;
import org.apache.ratis.grpc.server.GrpcServicesImpl;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.ServerFactory;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;

/**
 * How a node's Raft groups reach their peers: by Ratis's gRPC, or for a single server not at all,
 * so that it opens no port. Public only because Ratis makes it from its name.
 */
public final class Transport implements RpcType {
  private static final String SETUP = "dengon.transport";

  /** Held on to, since a logger that is collected forgets its level. */
  private static final java.util.logging.Logger GRPC_LOG =
      java.util.logging.Logger.getLogger("org.apache.ratis.thirdparty");

  private record Setup(
      Identity identity,
      Function<Control.Request, Control.Response> control,
      BooleanSupplier started) {}

  static Parameters parameters(
      Identity identity,
      Function<Control.Request, Control.Response> control,
      BooleanSupplier started) {
    Parameters parameters = new Parameters();
    parameters.put(SETUP, new Setup(identity, control, started), Setup.class);
    return parameters;
  }

  @Override
  public String name() {
    return Transport.class.getName();
  }

  @Override
  public RpcFactory newFactory(Parameters parameters) {
    Setup setup = parameters.get(SETUP, Setup.class);
    return new ServerFactory() {
      @Override
      public RpcType getRpcType() {
        return Transport.this;
      }

      @Override
      public RaftServerRpc newRaftServerRpc(RaftServer server) {
        return new RoutedRpc(
            setup.identity.isAlone() ? null : grpc(server, setup), setup.identity.peers);
      }

      @Override
      public LogAppender newLogAppender(
          RaftServer.Division division, LeaderState leader, FollowerInfo follower) {
        return new GrpcLogAppender(division, leader, follower) {
          @Override
          public GrpcServicesImpl getServerRpc() {
            RoutedRpc routed = (RoutedRpc) getServer().getRaftServer().getServerRpc();
            return (GrpcServicesImpl) routed.network();
          }
        };
      }
    };
  }

  private static GrpcServices grpc(RaftServer server, Setup setup) {
    // A peer that goes away is routine, and gets a plain line elsewhere.
    GRPC_LOG.setLevel(java.util.logging.Level.SEVERE);
    Parameters parameters = new Parameters();
    GrpcConfigKeys.Server.setServicesCustomizer(
        parameters,
        (builder, _) ->
            builder
                .addService(Control.service(setup.control))
                .intercept(new AddresseeCheck(setup.identity.self.peerId(), setup.started)));
    return new GrpcFactory(parameters).newRaftServerRpc(server);
  }
}
