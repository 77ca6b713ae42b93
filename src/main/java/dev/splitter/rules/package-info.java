/** The rule file: its model, its reader and what is wrong with it. */
@NullMarked
package dev.splitter.rules;

import org.jspecify.annotations.NullMarked;
