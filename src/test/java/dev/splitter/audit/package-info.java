/** Sends numbered events and judges what arrives. It uses none of Splitter's code, so it cannot share its mistakes. */
package dev.splitter.audit;
