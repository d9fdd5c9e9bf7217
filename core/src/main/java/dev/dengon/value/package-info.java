/** How values are copied, compared, measured and mapped to records. Not part of the API. */
@NullMarked
package dev.dengon.value;

import org.jspecify.annotations.NullMarked;
