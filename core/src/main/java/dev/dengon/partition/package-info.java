/**
 * Makes one space of several partitions, and one server of several groups, on the client's side.
 * Not part of the API.
 */
@NullMarked
package dev.dengon.partition;

import org.jspecify.annotations.NullMarked;
