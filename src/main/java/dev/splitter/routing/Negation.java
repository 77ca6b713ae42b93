package dev.splitter.routing;

import java.util.function.BooleanSupplier;

record Negation(BooleanSupplier test) implements BooleanSupplier {
    @Override
    public boolean getAsBoolean() {
        return !test.getAsBoolean();
    }
}
