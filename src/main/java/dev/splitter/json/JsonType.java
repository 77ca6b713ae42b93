package dev.splitter.json;

public enum JsonType {
    MISSING,
    NULL,
    TRUE,
    FALSE,
    NUMBER,
    STRING,
    ARRAY,
    OBJECT
}
