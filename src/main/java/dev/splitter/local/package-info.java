/** A broker and Flink inside this process, and the demo's traffic. */
@NullMarked
package dev.splitter.local;

import org.jspecify.annotations.NullMarked;
