/** What is settled at submission and travels to every task. */
@NullMarked
package dev.splitter.job.plan;

import org.jspecify.annotations.NullMarked;
