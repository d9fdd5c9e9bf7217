package dev.dengon;

import java.time.Instant;

/**
 * A tuple that was set aside when it reached a claim's limit of failed attempts.
 *
 * @param id the id of its lease
 * @param error what ended the last attempt
 */
public record DeadLetter(long id, Tuple tuple, int attempts, String error, Instant diedAt) {}
