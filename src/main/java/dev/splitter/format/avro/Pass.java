package dev.splitter.format.avro;

/** Checks a value, or one end of it, and notes it if it is wanted. Throws {@link Damage}. */
interface Pass {
    /** Takes the position of the first byte, and gives the position after the last. */
    int over(byte[] bytes, int at);
}
