/** The browser console: its HTTP API and its page. */
@NullMarked
package dev.splitter.console;

import org.jspecify.annotations.NullMarked;
