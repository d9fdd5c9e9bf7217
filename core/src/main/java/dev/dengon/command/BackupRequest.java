package dev.dengon.command;

/** A first frame that asks for a backup, which is all that its connection then carries. */
public record BackupRequest() {}
