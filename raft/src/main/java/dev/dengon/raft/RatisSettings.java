package dev.dengon.raft;

import dev.dengon.wire.Addresses;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Where Dengon departs from Ratis's defaults, and why. */
final class RatisSettings {
  private RatisSettings() {}

  static RaftProperties of(Path directory, Member self) {
    RaftProperties properties = new RaftProperties();
    RaftServerConfigKeys.setStorageDir(properties, List.of(directory.toFile()));
    RaftConfigKeys.Rpc.setType(properties, new Transport());
    boolean alone = self.address().isEmpty();
    if (!alone) {
      // Left alone, gRPC binds every interface.
      InetSocketAddress address = Addresses.parse(self.address());
      GrpcConfigKeys.Server.setHost(properties, address.getHostString());
      GrpcConfigKeys.Server.setPort(properties, address.getPort());
    }

    // Longer than a collector's pause, and short enough to fail over within two seconds: a follower
    // can take up to twice its timeout to notice.
    RaftServerConfigKeys.Rpc.setTimeoutMin(properties, millis(500));
    RaftServerConfigKeys.Rpc.setTimeoutMax(properties, millis(850));
    RaftServerConfigKeys.Rpc.setFirstElectionTimeoutMin(properties, millis(alone ? 5 : 150));
    RaftServerConfigKeys.Rpc.setFirstElectionTimeoutMax(properties, millis(alone ? 10 : 400));
    // The default soon waits 5 s between attempts, which a follower that returns would sit out.
    RaftServerConfigKeys.Log.Appender.setRetryPolicy(properties, "10ms,5, 200ms,2000000000");
    // A newcomer says nothing while it loads a snapshot.
    RaftServerConfigKeys.setStagingTimeout(properties, millis(10_000));
    // A node that was paused comes back as a follower; it must not close, or sit out for long.
    // A single server has no successor, and stepping down would empty its memory-only spaces.
    TimeDuration never = TimeDuration.valueOf(36_500, TimeUnit.DAYS);
    RaftServerConfigKeys.setCloseThreshold(properties, never);
    RaftServerConfigKeys.LeaderElection.setLeaderStepDownWaitTime(
        properties, alone ? never : millis(2000));

    // A backup reads on any node, and must have all that the leader acknowledged.
    RaftServerConfigKeys.Read.setOption(properties, RaftServerConfigKeys.Read.Option.LINEARIZABLE);

    RaftServerConfigKeys.Log.Appender.setWaitTimeMin(properties, millis(0));
    // The commit index would otherwise take an entry, and a sync, of its own after each batch.
    RaftServerConfigKeys.Log.setLogMetadataEnabled(properties, false);
    // Chained, one append that fails or is dropped for a snapshot blocks a follower's log for good.
    RaftServerConfigKeys.Log.setAppendEntriesComposeEnabled(properties, false);
    // The log is purged by whole segments.
    long segmentBytes = Math.min(8 << 20, SnapshotPace.minLogBytes() / 2);
    RaftServerConfigKeys.Log.setSegmentSizeMax(properties, SizeInBytes.valueOf(segmentBytes));
    RaftServerConfigKeys.Log.setSegmentCacheNumMax(properties, 2);
    // Retries are told apart in the state machine, and Ratis never sees one.
    RaftServerConfigKeys.RetryCache.setExpiryTime(properties, millis(1000));

    // A follower that is away must not make the log grow; it gets the snapshot instead.
    RaftServerConfigKeys.Log.setPurgeUptoSnapshotIndex(properties, true);
    RaftServerConfigKeys.Log.setPurgeGap(properties, 1);
    RaftServerConfigKeys.Snapshot.setRetentionFileNum(properties, 1);
    return properties;
  }

  private static TimeDuration millis(long millis) {
    return TimeDuration.valueOf(millis, TimeUnit.MILLISECONDS);
  }
}
