/** How the job's records cross between Flink's operators, without Kryo. */
@NullMarked
package dev.splitter.job.wire;

import org.jspecify.annotations.NullMarked;
