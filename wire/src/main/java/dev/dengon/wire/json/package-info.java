/** Tuples, templates and writes as JSON. Start from {@link dev.dengon.wire.json.Json}. */
@NullMarked
package dev.dengon.wire.json;

import org.jspecify.annotations.NullMarked;
