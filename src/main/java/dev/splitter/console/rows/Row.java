package dev.splitter.console.rows;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** One item of a condition as the page shows it. It holds what was typed, which may be unfinished. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Row.Group.class, name = "group"),
    @JsonSubTypes.Type(value = Row.Test.class, name = "test"),
    @JsonSubTypes.Type(value = Row.Text.class, name = "text")
})
public sealed interface Row {
    record Group(Join join, boolean not, List<Row> items) implements Row {}

    /** Numbers are among the {@code values} as text, so that JavaScript never rounds them. */
    record Test(String field, Operator operator, ValueKind valueKind, List<String> values) implements Row {}

    /** What the other two cannot show. */
    record Text(String text) implements Row {}

    enum Join {
        AND,
        OR
    }

    enum ValueKind {
        TEXT,
        NUMBER,
        FIELD
    }
}
