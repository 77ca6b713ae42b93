/** Everything said to Kafka outside the event path: settings, topics, the control and status protocol, sampling. */
@NullMarked
package dev.splitter.kafka;

import org.jspecify.annotations.NullMarked;
