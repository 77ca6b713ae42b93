/** Runs Splitter and its peers against a real broker, and compares them. docs/speed.md gives the method. */
package dev.splitter.bench.routers;
