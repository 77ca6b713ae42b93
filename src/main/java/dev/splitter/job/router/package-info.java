/** The broadcast function: routes each event to side outputs, and switches rules safely. */
@NullMarked
package dev.splitter.job.router;

import org.jspecify.annotations.NullMarked;
