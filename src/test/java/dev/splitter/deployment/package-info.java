/** Tests that hold the deployment, security and monitoring pages and their example files against real servers. */
package dev.splitter.deployment;
