/** The routers that Splitter is compared with. Each is a main class that takes the file of a {@code PeerPlan}. */
package dev.splitter.bench.peers;
