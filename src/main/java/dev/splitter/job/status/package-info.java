/** Writing to the status topic, and stopping the job with a reason. */
@NullMarked
package dev.splitter.job.status;

import org.jspecify.annotations.NullMarked;
