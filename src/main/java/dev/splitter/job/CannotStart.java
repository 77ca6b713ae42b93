package dev.splitter.job;

import java.util.List;

/** Why a job was not submitted, worded for users. */
public final class CannotStart extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotStart(String reason) {
        super(reason);
    }

    CannotStart(List<?> reasons) {
        this(String.join("\n", reasons.stream().map(String::valueOf).toList()));
    }
}
