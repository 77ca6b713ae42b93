/** Scans an event's bytes once, checking them and finding the wanted fields. */
@NullMarked
package dev.splitter.json;

import org.jspecify.annotations.NullMarked;
