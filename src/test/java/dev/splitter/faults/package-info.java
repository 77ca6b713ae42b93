/** Each promise of docs/guarantees.md, held against real processes that are killed, frozen and fed bad input. */
package dev.splitter.faults;
