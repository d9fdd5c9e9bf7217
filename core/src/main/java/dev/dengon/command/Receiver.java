package dev.dengon.command;

/** Gets the one reply to a command. It is called by whoever drives the engine, so never blocks. */
public interface Receiver {
  void receive(Reply reply);
}
