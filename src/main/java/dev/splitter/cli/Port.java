package dev.splitter.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a port to listen on. */
final class Port implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
        if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > 65_535) {
            throw new TypeConversionException("give a port up to 65535, or 0 for any free one");
        }
        return Integer.valueOf(text);
    }
}
