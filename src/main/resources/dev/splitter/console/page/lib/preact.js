// The server takes this module from the htm jar.
export * from "../htm/standalone.module.js";
