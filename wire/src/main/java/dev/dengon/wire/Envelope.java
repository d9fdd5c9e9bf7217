package dev.dengon.wire;

import static java.util.Objects.requireNonNull;

import dev.dengon.command.BackupRequest;
import dev.dengon.command.ClusterRequest;
import dev.dengon.command.ClusterStatus;
import dev.dengon.command.Redirect;
import dev.dengon.value.Freezer;
import dev.dengon.value.Thawer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Frames about the cluster: a tag, the protocol's version, and a record as a map. */
public final class Envelope {
  private static final int ELEMENTS = 3;
  private static final Map<Class<?>, String> TAGS =
      Map.of(
          BackupRequest.class,
          "dengon-backup",
          Redirect.class,
          "dengon-redirect",
          ClusterRequest.class,
          "dengon-cluster",
          ClusterStatus.class,
          "dengon-cluster");

  private Envelope() {}

  public static void write(FrameOutput output, Record message) {
    ValueWriter values = new ValueWriter(output);
    output.frame(
        () -> {
          output.packer.packArrayHeader(ELEMENTS);
          values.string(requireNonNull(TAGS.get(message.getClass())));
          output.packer.packInt(Protocol.VERSION);
          values.value(Freezer.freeze(message));
        });
  }

  /** Reads the next frame, which is complete. Returns null if it is not of this type. */
  static <R extends Record> @Nullable R read(ValueReader values, FrameInput input, Class<R> type) {
    String tag = requireNonNull(TAGS.get(type));
    if (!values.frame(input, () -> values.array() == ELEMENTS && tag.equals(values.value(0)))) {
      return null;
    }
    return values.frame(
        input,
        () -> {
          values.array();
          values.unpacker.skipValue();
          RequestReader.checkVersion(values.unpacker.unpackInt());
          return Thawer.thawNonNull(values.value(0), type, tag);
        });
  }
}
