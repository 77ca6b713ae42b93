/** Generates classes that call a fixed series of objects. A loop over those objects has one call site for all of them, which
 * the JIT compiler cannot inline. Here each has its own, and is a constant, as are the fields of a record or a lambda. */
@NullMarked
package dev.splitter.codegen;

import org.jspecify.annotations.NullMarked;
