package dev.splitter.job;

import java.util.List;

/** Why a job was not submitted, worded for users. It has no stack trace, since Flink's CLI would print one. */
public final class CannotStart extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotStart(String reason) {
        super(reason, null, false, false);
    }

    CannotStart(List<?> reasons) {
        this(String.join("\n", reasons.stream().map(String::valueOf).toList()));
    }
}
