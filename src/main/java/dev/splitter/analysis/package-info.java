/** What rules and sample events say of each other: schema, lint and diff. */
@NullMarked
package dev.splitter.analysis;

import org.jspecify.annotations.NullMarked;
