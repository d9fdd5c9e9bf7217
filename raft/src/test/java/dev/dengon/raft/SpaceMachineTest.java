package dev.dengon.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.dengon.Limits;
import dev.dengon.command.Event;
import dev.dengon.wire.EventWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RaftPeerRole;
import org.apache.ratis.proto.RaftProtos.StateMachineLogEntryProto;
import org.apache.ratis.statemachine.TransactionContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpaceMachineTest {
  private final List<Throwable> failures = new ArrayList<>();
  private HighWaterMark mark;
  private SpaceMachine machine;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    mark = new HighWaterMark(new GroupFiles(directory.resolve("raft/group")));
    machine = new SpaceMachine(new RaftJournal(_ -> {}, _ -> null), mark, failures::add);
  }

  @AfterEach
  void stop() throws IOException {
    mark.close();
  }

  @Test
  void aSnapshotNeverEndsBetweenThePiecesOfABatch() throws IOException {
    byte[] twoPieces = encode(new Event.Room(1, "x".repeat(4 << 20)));
    apply(1, Fragment.of(1, 0, encode(new Event.NewTerm(1, Limits.DEFAULT))));
    apply(2, Fragment.of(2, 0, twoPieces));
    machine.notifyTermIndexUpdated(1, 3);
    assertThat(machine.capture().position().getIndex()).isEqualTo(1);

    apply(4, Fragment.of(2, 1, twoPieces));
    assertThat(machine.capture().position().getIndex()).isEqualTo(4);
  }

  @Test
  void aBatchThatFailedHalfWayGetsIntoNoSnapshot() {
    apply(1, Fragment.of(1, 0, encode(new Event.NewTerm(1, Limits.DEFAULT))));
    assertThatRuntimeException().isThrownBy(() -> apply(2, Fragment.of(2, 0, new byte[3])));
    assertThat(failures).hasSize(1);
    assertThatIOException().isThrownBy(machine::capture);
  }

  private static byte[] encode(Event event) {
    EventWriter writer = new EventWriter();
    writer.write(event);
    return writer.finish();
  }

  private void apply(long index, Fragment fragment) {
    LogEntryProto entry =
        LogEntryProto.newBuilder()
            .setTerm(1)
            .setIndex(index)
            .setStateMachineLogEntry(
                StateMachineLogEntryProto.newBuilder().setLogData(fragment.encode()))
            .build();
    machine
        .applyTransaction(
            TransactionContext.newBuilder()
                .setStateMachine(machine)
                .setServerRole(RaftPeerRole.FOLLOWER)
                .setLogEntry(entry)
                .build())
        .join();
  }
}
