/** The events and the rules that all benchmarks share. */
package dev.splitter.bench.events;
