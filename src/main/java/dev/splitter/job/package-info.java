/** The Flink job: source, router, side outputs and sinks. */
@NullMarked
package dev.splitter.job;

import org.jspecify.annotations.NullMarked;
