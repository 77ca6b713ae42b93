/** Reads the source topics in batches, and never skips in silence. */
@NullMarked
package dev.splitter.job.source;

import org.jspecify.annotations.NullMarked;
