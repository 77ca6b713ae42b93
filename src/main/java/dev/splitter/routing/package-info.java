/** Compiles rules, and routes and explains events. The job, the CLI and the console all route here. */
@NullMarked
package dev.splitter.routing;

import org.jspecify.annotations.NullMarked;
