package dev.dengon.command;

import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link Hello} from a node that cannot serve the space now.
 *
 * @param leader where the space's leader serves clients, if the node has heard from one lately
 */
public record Redirect(String reason, @Nullable String leader, Topology topology) {}
