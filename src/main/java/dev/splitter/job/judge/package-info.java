/** Checks each update once, records the verdict, and feeds accepted rules to the broadcast. */
@NullMarked
package dev.splitter.job.judge;

import org.jspecify.annotations.NullMarked;
