package dev.splitter.condition;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** The addresses from {@code first} to {@code last} of one family. A range inside {@code ::ffff:0:0/96} is IPv4. */
public record AddressRange(String text, boolean ipv4, BigInteger first, BigInteger last) {
    /** The library also reads wildcards, masks, zones and hexadecimal IPv4, all of which this shape keeps out. */
    private static final Pattern SHAPE =
            Pattern.compile("(\\d{1,3}(\\.\\d{1,3}){3}|[\\p{XDigit}.]{0,4}:[\\p{XDigit}:.]{1,44})(/\\d{1,3})?");

    private static final IPAddressStringParameters STRICT = new IPAddressStringParameters.Builder()
            .allow_inet_aton(false)
            .getIPv4AddressParametersBuilder()
            .allowLeadingZeros(false)
            .getParentBuilder()
            .toParams();

    static AddressRange parse(String text, int offset) {
        IPAddress address = SHAPE.matcher(text).matches() ? new IPAddressString(text, STRICT).getAddress() : null;
        if (address == null) {
            throw new ConditionException(
                    offset,
                    Token.shorten(ConditionPrinter.quote(text)) + " is not an address range",
                    "write one such as \"10.0.0.0/8\" or \"2001:db8::/32\", with no leading zeros in IPv4");
        }
        IPAddress block = address.toPrefixBlock();
        if (block.isIPv6() && block.toIPv6().isIPv4Mapped()) {
            block = block.toIPv6().getEmbeddedIPv4Address();
        }
        return new AddressRange(text, block.isIPv4(), block.getValue(), block.getUpperValue());
    }
}
