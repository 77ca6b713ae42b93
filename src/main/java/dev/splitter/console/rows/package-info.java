/** A condition as the rows and groups that the page edits, and the way from those to text and back. */
package dev.splitter.console.rows;
