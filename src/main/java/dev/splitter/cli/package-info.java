/** The commands, and the wiring between them and the rest. */
@NullMarked
package dev.splitter.cli;

import org.jspecify.annotations.NullMarked;
