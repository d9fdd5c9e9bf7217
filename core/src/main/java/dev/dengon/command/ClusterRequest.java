package dev.dengon.command;

/**
 * A first frame that concerns the cluster and no space. A {@link ClusterStatus} answers it.
 *
 * @param node the name to add or remove
 * @param address the Raft address of the node to add
 */
public record ClusterRequest(Action action, String node, String address) {
  /** What is asked for. */
  public enum Action {
    SHOW,
    ADD,
    REMOVE
  }
}
