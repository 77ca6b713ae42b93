package dev.splitter.routing;

import dev.splitter.json.JsonType;
import dev.splitter.json.JsonValue;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** The {@code time} function. It reads bytes, since {@code DateTimeFormatter} costs more than the scan of a whole event. */
final class TimeParser {
    private static final long INVALID = Long.MIN_VALUE;
    private static final long MINUTE = 60_000;

    private TimeParser() {}

    static void read(JsonValue subject, JsonValue result) {
        if (subject.type() != JsonType.STRING) {
            result.setNumberIn(subject);
            return;
        }
        Cursor text = new Cursor(subject);
        long date = date(text);
        long time = text.take('T') || text.take('t') || text.take(' ') ? time(text) : 0;
        long offset = offset(text);
        if (date == INVALID || time == INVALID || offset == INVALID || !text.atEnd()) {
            result.setMissing();
        } else {
            result.setNumber(date + time - offset);
        }
    }

    private static long date(Cursor text) {
        int century = text.twoDigits(99);
        int ofCentury = text.twoDigits(99);
        int month = text.take('-') ? text.twoDigits(12) : -1;
        int day = text.take('-') ? text.twoDigits(31) : -1;
        int year = century * 100 + ofCentury;
        if (century < 0
                || ofCentury < 0
                || month < 1
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            return INVALID;
        }
        return LocalDate.of(year, month, day).toEpochDay() * 24 * 60 * MINUTE;
    }

    private static long time(Cursor text) {
        int hour = text.twoDigits(23);
        int minute = text.take(':') ? text.twoDigits(59) : -1;
        int second = 0;
        int millisecond = 0;
        if (text.take(':')) {
            second = text.twoDigits(60);
            millisecond = text.take('.') || text.take(',') ? fraction(text) : 0;
        }
        if (hour < 0 || minute < 0 || second < 0 || millisecond < 0) {
            return INVALID;
        }
        return (hour * 60L + minute) * MINUTE + second * 1_000L + millisecond;
    }

    private static int fraction(Cursor text) {
        int first = text.digit();
        int milliseconds = first * 100;
        for (int weight = 10, digit = text.digit(); digit >= 0; weight /= 10, digit = text.digit()) {
            milliseconds += digit * weight;
        }
        return milliseconds;
    }

    private static long offset(Cursor text) {
        int sign = text.take('+') ? 1 : text.take('-') ? -1 : 0;
        if (sign == 0) {
            return text.take('Z') || text.take('z') || text.atEnd() ? 0 : INVALID;
        }
        int hours = text.twoDigits(23);
        int minutes = text.take(':') || !text.atEnd() ? text.twoDigits(59) : 0;
        return hours < 0 || minutes < 0 ? INVALID : sign * (hours * 60L + minutes) * MINUTE;
    }
}
