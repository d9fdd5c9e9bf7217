package dev.dengon.command;

import dev.dengon.Bytes;

/**
 * A client's first frame.
 *
 * @param client the id to resume, or 0 for a new client
 * @param received how many kept replies the resuming client has had
 */
public record Hello(
    String space, String name, long leaseMillis, long client, Bytes secret, long received) {}
