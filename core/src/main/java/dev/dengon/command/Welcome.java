package dev.dengon.command;

import dev.dengon.Bytes;

/**
 * The server's answer to a {@link Hello}. If the id is not the one asked for, that client's lease
 * has ended and this is a new one.
 *
 * @param missed how many kept replies follow at once
 */
public record Welcome(long client, Bytes secret, int missed, long maxRequestBytes) {}
