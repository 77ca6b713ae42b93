package dev.splitter.routing;

import java.util.List;
import java.util.function.BooleanSupplier;

/** Tests joined by {@code or}, if the decisive result is true, or else by {@code and}. */
record Junction(List<BooleanSupplier> parts, boolean decisive) implements BooleanSupplier {
    @Override
    public boolean getAsBoolean() {
        for (int index = 0; index < parts.size(); index++) {
            if (parts.get(index).getAsBoolean() == decisive) {
                return decisive;
            }
        }
        return !decisive;
    }
}
