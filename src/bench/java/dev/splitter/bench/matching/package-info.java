/** Matching alone, with no Kafka or Flink: against other matchers, and across the language. */
package dev.splitter.bench.matching;
