/** The stock Kafka sink, with bounded memory and a guard against lost transactions. */
@NullMarked
package dev.splitter.job.sink;

import org.jspecify.annotations.NullMarked;
