/** Kafka brokers and Flink clusters as real processes on loopback, which tests can kill, pause and start again. */
package dev.splitter.harness;
