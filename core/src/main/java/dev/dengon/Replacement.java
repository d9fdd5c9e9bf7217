package dev.dengon;

import java.util.Optional;

/**
 * What {@link Operations#replace} did.
 *
 * @param previous the tuple that was removed, if there was one
 * @param lease the lease of the tuple that was written
 */
public record Replacement(Optional<Tuple> previous, Lease lease) {}
