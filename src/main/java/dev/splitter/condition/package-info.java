/** The condition language: syntax tree, parser and printer. */
@NullMarked
package dev.splitter.condition;

import org.jspecify.annotations.NullMarked;
