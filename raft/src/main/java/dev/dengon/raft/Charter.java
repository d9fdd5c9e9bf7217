package dev.dengon.raft;

import java.util.List;

/**
 * What is settled when a cluster is founded.
 *
 * @param founders each group's configuration until its log has one; none on a node that joined
 */
record Charter(String cluster, int groups, List<Member> founders) {}
