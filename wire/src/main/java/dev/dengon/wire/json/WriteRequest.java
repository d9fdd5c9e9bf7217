package dev.dengon.wire.json;

import dev.dengon.Lease;
import dev.dengon.Operations;
import dev.dengon.Template;
import dev.dengon.Write;
import java.util.ArrayList;
import java.util.List;

/**
 * What one JSON write asks for.
 *
 * @param ifAbsent whether each tuple is written only if no equal one is present
 */
public record WriteRequest(List<Write> writes, boolean ifAbsent) {
  public WriteRequest {
    writes = List.copyOf(writes);
  }

  /** Makes the writes, and returns a lease for each tuple that was written. */
  public List<Lease> applyTo(Operations target) {
    if (!ifAbsent) {
      return target.writeBatch(writes);
    }
    List<Lease> leases = new ArrayList<>();
    for (Write write : writes) {
      target
          .writeIfAbsent(Template.exactly(write.tuple()), write.tuple(), write.options())
          .ifPresent(leases::add);
    }
    return leases;
  }
}
